"""Reading a tournament's stream from its start, with 12 Survival tables that play side by side and with 120."""

import os
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import httpx

from benchmarks import servers
from benchmarks.games import SEATS, TIME
from tablescribe.commands.draft import Draft
from tablescribe.commands.simulation import play_on
from tablescribe.events.entry import Author
from tablescribe.events.stores import log
from tablescribe.events.stores.sqlite import SqliteStore
from tablescribe.projections.loading import load
from tablescribe.projections.stored import feed
from tablescribe.projections.stored.writes import write_for

TABLES = 12
QUERIES = "", "include=story", "kinds=turn,finished"
_HEADERS = {"Authorization": f"Bearer {servers.KEY}"}


def _client(server: servers.Running) -> httpx.Client:
    return httpx.Client(base_url=f"http://127.0.0.1:{server.port}/v1", headers=_HEADERS, timeout=600, trust_env=False)


def _played(folder: Path, db: Path, tables: int) -> tuple[str, int]:
    """A tournament whose first round bots have played. Gives its id, and the last id of its stream."""
    settings = {"name": "Open", "ruleset": "survival", "table_size": len(SEATS), "mode": "seeded"}
    with servers.started(folder, *servers.ours(db)) as server, _client(server) as http:
        id_ = http.post("tournaments", json=settings).json()["id"]
        http.post(f"tournaments/{id_}/players", json={"players": [f"Player {n}" for n in range(tables * len(SEATS))]})
        games = [table["game"] for table in http.post(f"tournaments/{id_}/rounds", json={}).json()["tables"]]
    with closing(SqliteStore(db)) as store:
        for game in games:
            opened = load(store.read(game), lambda digest: log.document(store, digest))
            play_on(draft := Draft(opened, Author("admin"), TIME), None)
            log.commit(store, [write_for(opened, draft.done())])
        with store.transaction() as sql:
            # Each table makes its first move, then each its second, and so on.
            rows = sql.query("select stream, seq from feed order by stream <> tournament, seq, n")
            sql.run("delete from feed")
            sql.run_many("insert into feed values (?, ?, ?, ?)", [(id_, n, *row) for n, row in enumerate(rows, 1)])
        return id_, feed.end(store, id_)


def _cpu_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def _read(folder: Path, db: Path, path: str, end: int) -> float:
    """The CPU seconds that a server takes, starting with an empty cache."""
    with servers.started(folder, *servers.ours(db)) as server, _client(server) as http:
        http.get("games")
        before = _cpu_seconds(server.pid)
        with http.stream("GET", path) as answer:
            next(line for line in answer.iter_lines() if line == f"id: {end}")
        return _cpu_seconds(server.pid) - before


def run(folder: Path) -> Iterator[str]:
    sizes = [(db := folder / f"{tables}.db", *_played(folder, db, tables)) for tables in (TABLES, 10 * TABLES)]
    for query in QUERIES:
        few, many = (_read(folder, db, f"tournaments/{id_}/stream?{query}", end) for db, id_, end in sizes)
        growth = f"{many / few:.1f} times as much for {sizes[1][2] / sizes[0][2]:.1f} times the entries"
        yield f"{query or 'entries alone'}: {few:.2f} and {many:.2f} CPU seconds, {growth}"
