"""Durable moves over HTTP."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import Any

import msgspec
import uvloop

from benchmarks import client, servers
from benchmarks.games import SEATS, bot_games, request_bodies

ROUNDS = 9


def open_games(port: int, games: int) -> list[Any]:
    bodies = [{"ruleset": "card-game", "seats": SEATS, "seed": str(seed)} for seed in range(games)]
    answers = uvloop.run(
        client.answers(port, [client.request("POST", "/v1/games", servers.KEY, body) for body in bodies])
    )
    return list(map(msgspec.json.decode, answers))


def scripts_for(games: list[Any]) -> list[list[bytes]]:
    """The requests that play each game to its end, each with its seat's token."""
    return [
        [
            client.request("POST", f"/v1/games/{game['id']}/actions", game["tokens"]["seats"][move["seat"]], move)
            for move in request_bodies(history)
        ]
        for game, history in zip(games, bot_games("card-game", len(games)), strict=True)
    ]


def run(folder: Path) -> Iterator[str]:
    with (
        servers.started(folder, *servers.ours(folder / "moves.db")) as ours,
        servers.started(folder, sys.executable, "-m", "benchmarks.peer", str(folder / "peer.db")) as peer,
        servers.started(folder, *servers.EMPTY) as empty,
    ):
        for connections, games in ((32, 96), (1, 16)):
            rounds = []
            for _ in range(ROUNDS):
                mine, theirs = (scripts_for(open_games(server.port, games)) for server in (ours, peer))
                runs = ((ours, mine), (peer, theirs), (empty, mine))
                rounds.append([uvloop.run(client.rate(server.port, scripts, connections)) for server, scripts in runs])
            rates = ", ".join(f"{median(one[place] for one in rounds):,.0f}" for place in range(3))
            to_peer, to_empty = (median(one[0] / one[place] for one in rounds) for place in (1, 2))
            yield f"{connections} at once: {to_peer:.2f}x eventsourcing, {to_empty:.2f} of an empty route ({rates}/s)"
        yield f"peak resident memory: {ours.peak_mb():.0f} MB, {ours.peak_mb() / peer.peak_mb():.2f}x eventsourcing's"
        if url := os.environ.get("BENCH_POSTGRES"):
            with servers.started(folder, *servers.ours(url)) as shared:
                rounds = [[_rate(server.port) for server in (shared, ours)] for _ in range(ROUNDS)]
            ratio, rate = median(one / other for one, other in rounds), median(one for one, _ in rounds)
            yield f"32 at once on PostgreSQL: {ratio:.2f} of the rate on SQLite ({rate:,.0f}/s)"


def _rate(port: int) -> float:
    return uvloop.run(client.rate(port, scripts_for(open_games(port, 64)), 32))
