"""A move, a state, each kind of search and an audit, with 100,000 games stored. The bound is about 100 ms."""

import os
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median
from urllib.parse import urlencode

import msgspec
import uvloop

from benchmarks import client, servers
from benchmarks.bounds import MEMORY_MB, SEARCH_MS, against
from benchmarks.judged import COMMON_RULE, OWN_WORDS, TABLES, Judged, with_rulings
from benchmarks.stores import FAMILY, REGULAR, RIVAL, VISITOR, filled, in_postgres
from tablescribe.service.auth.tokens import Keys

GAMES = 100_000
TIMES = 15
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


def scripts(ids: list[str], judged: Judged) -> dict[str, list[bytes]]:
    """No game is asked for twice, so each comes from the store and not the cache."""
    move = {"text": "ana end"}
    return {
        "a move": [client.request("POST", f"/v1/games/{game}/actions", servers.KEY, move) for game in ids[::2]],
        "a state": [client.request("GET", f"/v1/games/{game}/state", servers.KEY) for game in ids[1::2]],
        **{name: [_search(query, servers.KEY)] * TIMES for name, query in SEARCHES.items()},
        **{name: [_search(query, "")] * TIMES for name, query in WITH_NO_TOKEN.items()},
        **{name: [request] * TIMES for name, request in _judging(judged).items()},
    }


def _judging(judged: Judged) -> dict[str, bytes]:
    judge = Keys(servers.KEY).token(judged.tournament, "judge", 0)
    as_admin = {
        "the latest rulings": "rulings",
        "rulings on a common rule": f"rulings?rule={COMMON_RULE}",
        "rulings on a rule in a judge's rare words": f"rulings?{urlencode({'rule': OWN_WORDS})}",
        "rulings in an old tournament": f"rulings?tournament={judged.tournament}",
        "rulings on one of its players": f"rulings?tournament={judged.tournament}&player=p1",
        "rulings on a member": f"rulings?member={judged.member}",
        "rulings in a ruleset that has none": "rulings?ruleset=builders-and-biomes",
        f"the audit of {TABLES} tables": f"tournaments/{judged.tournament}/audit",
    }
    return {
        "rulings that an old tournament's judge may see": client.request("GET", "/v1/rulings", judge),
        **{name: client.request("GET", f"/v1/{path}", servers.KEY) for name, path in as_admin.items()},
    }


def _search(query: dict[str, object], token: str) -> bytes:
    request = client.request("GET", f"/v1/games?{urlencode(query)}", token)
    return request.replace(b"Authorization: Bearer \r\n", b"")


async def _timed(port: int, requests: Sequence[bytes]) -> tuple[float, int]:
    """The median time, and the length of the list that the last answer gave."""
    connection, times = await client.Connection.to(port), []
    for request in requests:
        began = time.perf_counter()
        answer = await connection.send(request)
        times.append(time.perf_counter() - began)
    connection.writer.close()
    found = msgspec.json.decode(answer)
    return median(times), sum(len(found.get(key, ())) for key in ("games", "rulings", "tables"))


def _measured(folder: Path, db: Path | str, requested: dict[str, list[bytes]]) -> Iterator[str]:
    with servers.started(folder, *servers.ours(db)) as server:
        for name, requests in requested.items():
            seconds, listed = uvloop.run(_timed(server.port, requests))
            yield f"{name}: {against(1000 * seconds, SEARCH_MS, 'ms')} ({listed} listed)"
        yield f"peak resident memory: {against(server.peak_mb(), MEMORY_MB, 'MB')}"


def run(folder: Path) -> Iterator[str]:
    ids = filled(file := folder / "many.db", GAMES)
    requested = scripts(ids, with_rulings(file))
    if url := os.environ.get("BENCH_POSTGRES"):
        with in_postgres(file, url) as copy:
            yield from (f"PostgreSQL, {line}" for line in _measured(folder, copy, requested))
    yield from (f"SQLite, {line}" for line in _measured(folder, file, requested))
