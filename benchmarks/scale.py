"""A move, a state and each kind of search, with 100,000 games stored against 1,000."""

import asyncio
import os
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from urllib.parse import urlencode

import msgspec
import uvloop

from benchmarks import client, servers
from benchmarks.stores import FAMILY, REGULAR, RIVAL, VISITOR, filled, in_postgres

FEW, MANY = 1000, 100_000
TIMES = 60
SEARCHES: dict[str, dict[str, object]] = {
    "no filter": {},
    "a common ruleset": {"ruleset": "card-game"},
    "a rare ruleset": {"ruleset": "survival"},
    "a common seat": {"seat": "bo"},
    "a common name": {"name": REGULAR},
    "a rare name": {"name": VISITOR[2:]},
    "nobody's name": {"name": "zz"},
    "one letter of a name": {"name": "a"},
    "a surname of many, in 1% of games": {"name": FAMILY, "limit": 10},
    "a common winner": {"winner": REGULAR},
    "a rare winner": {"winner": VISITOR},
    "disputed": {"disputed": "true"},
    "not disputed": {"disputed": "false"},
    "a month long ago": {"since": "2025-02-01", "until": "2025-02-28"},
    "a common winner, ruleset and date": {
        "winner": REGULAR,
        "ruleset": "card-game",
        "until": "2025-09-30",
        "limit": 40,
    },
    "a rare name, with common values": {"name": VISITOR, "seat": "bo", "status": "finished"},
    "disputed, with common values": {"disputed": "true", "name": "a", "winner": "ana"},
    "a ruleset and a mode that never meet": {"ruleset": "explorers", "mode": "table"},
    "a common name and winner that never meet": {"name": REGULAR, "winner": RIVAL},
}
WITH_NO_TOKEN: dict[str, dict[str, object]] = {
    "no token": {},
    "no token, and a ruleset that is never public": {"ruleset": "explorers"},
}


def scripts(ids: list[str]) -> dict[str, list[bytes]]:
    """No game is asked for twice, so each comes from the store and not the cache."""
    move = {"text": "ana end"}
    return {
        "a move": [client.request("POST", f"/v1/games/{game}/actions", servers.KEY, move) for game in ids[::2]],
        "a state": [client.request("GET", f"/v1/games/{game}/state", servers.KEY) for game in ids[1::2]],
        **{name: [_search(query, servers.KEY)] * TIMES for name, query in SEARCHES.items()},
        **{name: [_search(query, "")] * TIMES for name, query in WITH_NO_TOKEN.items()},
    }


def _search(query: dict[str, object], token: str) -> bytes:
    request = client.request("GET", f"/v1/games?{urlencode(query)}", token)
    return request.replace(b"Authorization: Bearer \r\n", b"")


async def _timed(ports: Sequence[int], requests: Sequence[Sequence[bytes]]) -> tuple[list[float], set[int]]:
    """Each server's best time, taking turns, and the lengths of the lists that they gave."""
    connections = await asyncio.gather(*map(client.Connection.to, ports))
    times, lengths = [list[float]() for _ in ports], set()
    for pair in zip(*requests, strict=True):
        for connection, request, taken in zip(connections, pair, times, strict=True):
            began = time.perf_counter()
            answer = await connection.send(request)
            taken.append(time.perf_counter() - began)
            lengths.add(len(msgspec.json.decode(answer).get("games", ())))
    for connection in connections:
        connection.writer.close()
    return [min(taken) for taken in times], lengths


def _compared(folder: Path, dbs: Sequence[Path | str], ids: Sequence[list[str]]) -> Iterator[str]:
    with (
        servers.started(folder, *servers.ours(dbs[0])) as small,
        servers.started(folder, *servers.ours(dbs[1])) as large,
    ):
        few, many = map(scripts, ids)
        for name in few:
            (short, long), lengths = uvloop.run(_timed((small.port, large.port), (few[name], many[name])))
            listed = " or ".join(map(str, sorted(lengths)))
            yield f"{name}: {long / short:.2f}x the time ({1000 * long:.1f} ms, {listed} listed)"
        yield f"peak resident memory: {large.peak_mb():.0f} MB"


def run(folder: Path) -> Iterator[str]:
    few, many = folder / "few.db", folder / "many.db"
    ids = filled(few, FEW), filled(many, MANY)
    if url := os.environ.get("BENCH_POSTGRES"):
        with in_postgres(few, url) as small, in_postgres(many, url) as large:
            yield from (f"PostgreSQL, {line}" for line in _compared(folder, (small, large), ids))
    yield from (f"SQLite, {line}" for line in _compared(folder, (few, many), ids))
