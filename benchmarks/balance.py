"""How the bots fare, over fixed seeds."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.games import TIME
from tablescribe.replays.opening import Plan
from tablescribe.replays.simulating import BOT_SEATS, simulate

GAMES = 200


def explorers() -> Iterator[str]:
    for difficulty in ("easy", "normal", "hard", "hardcore"):
        plans = [
            Plan("explorers", BOT_SEATS[: 1 + seed % 4], seed=str(seed), options={"difficulty": difficulty})
            for seed in range(GAMES)
        ]
        results = [simulate(plan, TIME).position.result for plan in plans]
        yield f"explorers, {difficulty}: {sum(bool(result and result.winners) for result in results) / GAMES:.0%} won"


def run(folder: Path) -> Iterator[str]:
    yield from explorers()
