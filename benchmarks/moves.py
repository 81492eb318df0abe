"""Durable moves over HTTP."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median

import msgspec
import uvloop

from benchmarks import client, servers
from benchmarks.games import SEATS, bot_games, request_bodies

ROUNDS = 5


def scripts_on(port: int, games: int) -> list[list[bytes]]:
    """Open games on a server, and give the requests that play them, each with its seat's token."""
    bodies = [{"ruleset": "card-game", "seats": SEATS, "seed": str(seed)} for seed in range(games)]
    opened = uvloop.run(
        client.answers(port, [client.request("POST", "/v1/games", servers.KEY, body) for body in bodies])
    )
    return [
        [
            client.request("POST", f"/v1/games/{game['id']}/actions", game["tokens"]["seats"][move["seat"]], move)
            for move in request_bodies(history)
        ]
        for game, history in zip(map(msgspec.json.decode, opened), bot_games("card-game", games), strict=True)
    ]


def run(folder: Path) -> Iterator[str]:
    with (
        servers.started(folder, *servers.ours(folder / "moves.db")) as ours,
        servers.started(folder, *servers.EMPTY) as empty,
    ):
        rates = []
        for _ in range(ROUNDS):
            scripts = scripts_on(ours.port, 20)
            rates.append([uvloop.run(client.rate(server.port, scripts, 1)) for server in (ours, empty)])
        ratio = median(mine / floor for mine, floor in rates)
        yield f"1 connection: {median(mine for mine, _ in rates):,.0f} moves/s, {ratio:.2f} of an empty route"
        yield f"peak resident memory: {ours.peak_mb():.0f} MB, {ours.peak_mb() / empty.peak_mb():.2f}x an empty route's"
