"""A member's page and the league, with 100,000 games and 10,000 members, against their cost at a tenth of that."""

import time
from collections.abc import Iterator
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path
from random import Random
from statistics import median

import msgspec
import uvloop
from msgspec.structs import replace

from benchmarks import client, servers
from benchmarks.bounds import LEAGUE_GROWTH
from benchmarks.games import SEATS
from tablescribe.club import member_changes, member_games, members
from tablescribe.club.members import Link, Member
from tablescribe.commands.new_game import Plan, open_game
from tablescribe.events.entry import Author, now
from tablescribe.events.stores.sqlite import SqliteStore
from tablescribe.projections.stored import game_list, search_index

GAMES = 100_000
TIMES = 15


def _filled(db: Path, games: int) -> tuple[list[str], float]:
    """A year of results that are only fit to be listed. Gives the members' ids, and the seconds to rate it all."""
    luck = Random(0)
    people = [Member(f"m-{luck.randbytes(8).hex()}", f"Member {n}", now()) for n in range(games // 10)]
    model = game_list.summary_of(open_game(Plan("card-game", SEATS, "table"), Author("admin"), now()).done())
    with closing(SqliteStore(db)) as store:
        with store.transaction() as sql:
            for member in people:
                sql.run(*member_changes.inserting(member, 0))
            for n in range(games):
                ranked, day = luck.sample(SEATS, len(SEATS)), date(2025, 1, 1) + timedelta(days=365 * n // games)
                places = {seat: place for place, seat in enumerate(ranked, 1)}
                game = replace(model, id=f"{n:016x}", status="finished", places=places, played_on=day.isoformat())
                row = game.id, game.created, game.ruleset, game.mode, game.status, msgspec.json.encode(game).decode()
                sql.run("insert into games values (?, ?, ?, ?, ?, 0, null, ?)", row)
                seated = zip(SEATS, luck.sample(people, len(SEATS)), strict=True)
                for statement in members.storing(Link(game.id, seat, one.id, one.id) for seat, one in seated):
                    sql.run(*statement)
                sql.run(*game_list.league_change(game.id))
        search_index.catch_up(store)
        began = time.perf_counter()
        member_games.catch_up(store)
        return [member.id for member in people], time.perf_counter() - began


async def _timed(port: int, paths: list[str]) -> float:
    connection, times = await client.Connection.to(port), []
    for path in paths:
        began = time.perf_counter()
        await connection.send(client.request("GET", f"/v1/{path}", servers.KEY))
        times.append(time.perf_counter() - began)
    connection.writer.close()
    return 1000 * median(times)


def _measured(folder: Path, games: int) -> tuple[dict[str, float], float]:
    ids, seconds = _filled(db := folder / f"{games}.db", games)
    scripts = {
        "a member's page": [f"members/{member}" for member in ids[:TIMES]],
        "a member's games": [f"games?member={member}" for member in ids[:TIMES]],
        "the league": ["league?ruleset=card-game"] * TIMES,
        "the league of a month, each time a new one": [
            f"league?since=2025-06-{day:02}&until=2025-07-{day:02}" for day in range(1, TIMES + 1)
        ],
        "the league of a month": ["league?ruleset=card-game&since=2025-06-01&until=2025-06-30"] * TIMES,
        "the league of the year, by its dates": ["league?since=2025-01-01&until=2025-12-31"] * TIMES,
    }
    with servers.started(folder, *servers.ours(db)) as server:
        return {name: uvloop.run(_timed(server.port, paths)) for name, paths in scripts.items()}, seconds


def run(folder: Path) -> Iterator[str]:
    (small, _), (large, seconds) = _measured(folder, GAMES // 10), _measured(folder, GAMES)
    for name, cost in large.items():
        growth = cost / small[name]
        over = f", OVER THE BOUND OF {LEAGUE_GROWTH}" if growth > LEAGUE_GROWTH else ""
        yield f"{name}: {small[name]:.0f} ms, then {cost:.0f} ms: {growth:.1f} times{over}"
    yield f"working out all {GAMES:,} games anew: {seconds:.0f} s"
