"""Moves while others make demands: 500 live viewers, or nonstop imports, repairs or analyses."""

import asyncio
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median
from typing import Any

import msgspec
import uvloop

from benchmarks import client, servers
from benchmarks.bounds import MEMORY_MB, against, share_of_rate
from benchmarks.games import bot_games
from benchmarks.moves import open_games, scripts_for
from tablescribe.replays.formats.text_record import write_text_record

VIEWERS = 500
ROUNDS = 3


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


async def during(port: int, demand: Sequence[bytes], scripts: Sequence[Sequence[bytes]]) -> tuple[float, int]:
    """The rate of moves while one client sends its `demand` over and over, and how often that was answered."""
    # So that its worker has started.
    await client.answers(port, demand)
    moving, answered = asyncio.create_task(client.rate(port, scripts, 32)), 0
    while not moving.done():
        await client.answers(port, demand)
        answered += not moving.done()
    return moving.result(), answered


def _ask(port: int, request: bytes) -> Any:
    return msgspec.json.decode(uvloop.run(client.answers(port, [request]))[0])


def _import(record: str) -> bytes:
    return client.request("POST", "/v1/records", servers.KEY, record.encode())


def _refusal(port: int) -> list[bytes]:
    """Just before the end of a table game, its scribe enters the last craft with the first one's tool and payment."""
    lines = write_text_record(bot_games("card-game", 1)[0], as_table=True).splitlines()
    first, *_, last = [place for place, line in enumerate(lines) if line.split()[1:2] == ["craft"]]
    game = _ask(port, _import("\n".join(line for line in lines[:last] if not line.startswith("scores:"))))
    move = {"id": "slip", "text": " ".join([lines[last].split()[0], *lines[first].partition("#")[0].split()[1:]])}
    batch = client.request("POST", f"/v1/games/{game['id']}/batches", game["tokens"]["scribe"], {"moves": [move]})
    assert {"repairs", "gave_up"} & set(_ask(port, batch)["refused"])
    return [batch]


def _analysis(port: int) -> list[bytes]:
    """A note changes the log, so that no analysis is answered from memory."""
    game = "/v1/games/" + _ask(port, _import(write_text_record(bot_games("card-game", 1)[0])))["id"]
    note = client.request("POST", f"{game}/notes", servers.KEY, {"text": "again"})
    return [note, client.request("GET", f"{game}/analysis", servers.KEY)]


def _scripts(port: int) -> list[list[bytes]]:
    """Enough moves to span several demands."""
    return scripts_for(open_games(port, 96))


def run(folder: Path) -> Iterator[str]:
    record = write_text_record(bot_games("card-game", 1, 200)[0])
    with servers.started(folder, *servers.ours(folder / "crowd.db")) as ours:
        port, viewed = ours.port, []
        for _ in range(ROUNDS):
            alone, seen = open_games(port, 32), open_games(port, 32)
            quiet = uvloop.run(client.rate(port, scripts_for(alone), 32))
            viewed.append(uvloop.run(watched(port, seen, scripts_for(seen))) / quiet)
        yield f"{VIEWERS} viewers: {share_of_rate(median(viewed))}"

        demands = {
            f"imports of {len(record.splitlines()):,} lines": [_import(record)],
            "repairs": _refusal(port),
            "analyses": _analysis(port),
        }
        rounds: dict[str, list[tuple[float, int]]] = {name: [] for name in demands}
        for _ in range(ROUNDS):
            quiet = uvloop.run(client.rate(port, _scripts(port), 32))
            for name, demand in demands.items():
                rate, answered = uvloop.run(during(port, demand, _scripts(port)))
                rounds[name].append((rate / quiet, answered))
        for name, found in rounds.items():
            share, answered = median(one[0] for one in found), sum(one[1] for one in found)
            yield f"nonstop {name}: {share_of_rate(share)} ({answered} were answered meanwhile)"
        yield f"peak resident memory, all processes together: {against(ours.peak_mb(), MEMORY_MB, 'MB')}"
