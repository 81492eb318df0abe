"""Moves while others make demands: 500 live viewers, or a long import."""

import asyncio
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median
from typing import Any

import uvloop

from benchmarks import client, servers
from benchmarks.games import bot_games
from benchmarks.moves import ROUNDS, open_games, scripts_for
from tablescribe.replays.formats.text_record import write_text_record

VIEWERS = 500


async def watched(port: int, games: Sequence[Any], scripts: Sequence[Sequence[bytes]]) -> float:
    """The rate of moves, with the viewers spread over the games. Each must see its game to the end."""

    async def view(connection: client.Connection) -> None:
        tail = b""
        while b'"kind":"unsealed"' not in tail:
            tail = tail[-40:] + await connection.reader.read(65_536)
        connection.writer.close()

    connections = [await client.Connection.to(port) for _ in range(VIEWERS)]
    for place, connection in enumerate(connections):
        game = games[place % len(games)]
        connection.writer.write(client.request("GET", f"/v1/games/{game['id']}/stream", game["tokens"]["viewer"]))
        await connection.reader.readuntil(b"id: 1\n")
    viewers = asyncio.gather(*map(view, connections))
    rate = await client.rate(port, scripts, 32)
    await asyncio.wait_for(viewers, 30)
    return rate


async def during_imports(port: int, record: bytes, scripts: Sequence[Sequence[bytes]]) -> float:
    async def importing() -> None:
        while not moving.done():
            await client.answers(port, [client.request("POST", "/v1/records", servers.KEY, record)])

    moving = asyncio.create_task(client.rate(port, scripts, 32))
    await importing()
    return moving.result()


def run(folder: Path) -> Iterator[str]:
    record = write_text_record(bot_games("card-game", 1, 200)[0]).encode()
    with servers.started(folder, *servers.ours(folder / "crowd.db")) as ours:
        rounds = []
        for _ in range(ROUNDS):
            alone, seen, busy = (open_games(ours.port, 32) for _ in range(3))
            quiet = uvloop.run(client.rate(ours.port, scripts_for(alone), 32))
            viewed = uvloop.run(watched(ours.port, seen, scripts_for(seen)))
            rounds.append((viewed / quiet, uvloop.run(during_imports(ours.port, record, scripts_for(busy))) / quiet))
        yield f"{VIEWERS} viewers: {median(one[0] for one in rounds):.2f} of the rate without them"
        yield f"importing {len(record.splitlines()):,} lines all along: {median(one[1] for one in rounds):.2f} of it"
        yield f"peak resident memory: {ours.peak_mb():.0f} MB"
