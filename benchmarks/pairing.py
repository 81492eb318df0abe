"""Pairing the sixth Swiss round of a large field."""

import time
from collections.abc import Iterator
from pathlib import Path

from tablescribe.events.types.tournament import Pairing, RoundPaired
from tablescribe.games.kit.chance.dealer import Stream
from tablescribe.tournaments.pairing import Past, pair


def sixth_round(players: int, size: int) -> tuple[float, int]:
    """Its seconds, and the rematches in all six rounds."""
    points, rounds = {f"p{n}": 0.0 for n in range(players)}, list[RoundPaired]()
    luck, rematches = Stream("benchmark", "pairing"), 0
    for number in range(1, 7):
        began = time.perf_counter()
        tables, byes = pair(points, size, 2, past := Past(rounds), luck, swiss=True)
        seconds = time.perf_counter() - began
        rematches += sum(map(past.rematches, tables))
        rounds.append(RoundPaired(number, "swiss", tuple(Pairing("", tuple(table)) for table in tables), tuple(byes)))
        for table in tables:
            for place, player in enumerate(luck.shuffled(table)):
                points[player] += 6 * place / (len(table) - 1)
    return seconds, rematches


def run(folder: Path) -> Iterator[str]:
    for size in (2, 3, 4):
        found = {players: sixth_round(players, size) for players in (250, 500, 1000, 2000)}
        for players, (seconds, rematches) in found.items():
            growth = seconds / found[250][0]
            yield f"{players} at tables of {size}: {seconds:.2f} s, {growth:.1f}x, {rematches} rematches"
