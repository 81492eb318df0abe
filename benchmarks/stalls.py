"""The longest wait for a small game's state while each heavy request runs. The bounds are 250 ms and 600 MB."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import httpx
import uvloop

from benchmarks import client, servers
from benchmarks.bounds import MEMORY_MB, STALL_MS, against
from benchmarks.games import SEATS, TIME, bot_games
from tablescribe.commands.draft import Draft
from tablescribe.events.entry import Author
from tablescribe.events.stores import log
from tablescribe.events.stores.sqlite import SqliteStore
from tablescribe.events.types.rulings import Ruled
from tablescribe.inputs.limits import PLAYERS
from tablescribe.projections.history import History
from tablescribe.projections.stored.writes import write_for
from tablescribe.replays.formats.text_record import write_text_record

RULINGS = 8_000
ROUNDS = 4
# The light request is sent again this soon after its answer.
PAUSE_SECONDS = 0.001
QUIET_SECONDS = 2


class Bench:
    """A server, and a light request that is sent to it all the while that a heavy one runs."""

    def __init__(self, server: servers.Running, http: httpx.Client, game: str) -> None:
        self.server, self.http = server, http
        self._light = client.request("GET", f"/v1/games/{game}/state", servers.KEY)
        http.get(f"/games/{game}/state").raise_for_status()
        self.quiet = uvloop.run(self._longest_wait(partial(asyncio.sleep, QUIET_SECONDS)))

    async def _longest_wait(self, work: Callable[[], Awaitable[object]]) -> float:
        connection, longest = await client.Connection.to(self.server.port), 0.0
        working = asyncio.ensure_future(work())
        while not working.done():
            began = time.perf_counter()
            await connection.send(self._light)
            longest = max(longest, time.perf_counter() - began)
            await asyncio.sleep(PAUSE_SECONDS)
        connection.writer.close()
        await working
        return longest

    def during(self, name: str, *paths: str, method: str = "GET", **sent: Any) -> str:
        def heavy() -> None:
            for path in paths:
                with self.http.stream(method, path, **sent) as answer:
                    answer.raise_for_status()
                    # Not unzipped or decoded, which would hold up this process's own light request.
                    for _ in answer.iter_raw():
                        pass

        began = time.perf_counter()
        wait = uvloop.run(self._longest_wait(partial(asyncio.to_thread, heavy)))
        return f"{name}: {against(wait * 1000, STALL_MS, 'ms')} (it took {time.perf_counter() - began:.2f} s)"

    def memory(self) -> str:
        return f"peak resident memory so far, with the workers: {against(self.server.peak_mb(), MEMORY_MB, 'MB')}"

    def post(self, path: str, body: object) -> Any:
        return self.http.post(path, json=body).raise_for_status().json()


@contextmanager
def served(folder: Path, light: History) -> Iterator[Bench]:
    """A new process, so its caches are empty."""
    with servers.started(folder, *servers.ours(folder / "stalls.db")) as server:
        url, headers = f"http://127.0.0.1:{server.port}/v1", {"Authorization": f"Bearer {servers.KEY}"}
        with httpx.Client(base_url=url, headers=headers, timeout=300, trust_env=False) as http:
            yield Bench(server, http, light.opened.game)


def much_ruled(game: History) -> History:
    draft = Draft(game, Author("judge"), TIME)
    for _ in range(RULINGS):
        draft.note(Ruled(2, "slow play", "Told twice.", "Head judge", "warning", SEATS[0]))
    return draft.done()


def long_games(bench: Bench, one: History, other: History, ruled: History) -> Iterator[str]:
    first, second, third = (f"/games/{game.opened.game}" for game in (one, other, ruled))
    yield bench.during(f"a game of {one.version:,} entries, not cached", f"{first}/state")
    yield bench.during(f"another, of {other.version:,}", f"{second}/state")
    yield bench.during("the two in turn, ten times", *[f"{first}/state", f"{second}/state"] * 10)
    yield bench.during("a past state", f"{first}/state?at={one.version - 1}")
    yield bench.during("1,000 frames", f"{first}/replay")
    yield bench.during("1,000 entries with stories", f"{first}/events?include=story")
    yield bench.during("its JSON record", f"{first}/record")
    yield bench.during("its audit", f"{first}/audit")
    yield bench.during("a fork of it", f"{first}/forks", method="POST", json={})
    yield bench.during("importing it as text", "/records", method="POST", content=write_text_record(one))
    yield bench.during(f"a game with {RULINGS:,} rulings, not cached", f"{third}/state")
    yield bench.during("a past state of that", f"{third}/state?at={ruled.version - 1}")


def play_round(bench: Bench, event: str, model: History) -> None:
    """Every table enters the same whole game."""
    lines = write_text_record(model, as_table=True).split("\n\n", 1)[1].splitlines()
    moves = [words for line in lines if (words := line.partition("#")[0].split())]
    for table in bench.http.get(event).json()["rounds"][-1]["tables"]:
        seats = dict(zip(SEATS, table["seats"], strict=True))
        batch = [{"id": str(n), "text": " ".join(seats.get(w, w) for w in words)} for n, words in enumerate(moves)]
        assert not bench.post(f"/games/{table['game']}/batches", {"moves": batch})["refused"]


def running_a_tournament(bench: Bench, event: str, model: History) -> Iterator[str]:
    """Its first round is played move by move, and the others end on time."""
    players = {"players": [f"Player {n}" for n in range(PLAYERS - 2)]}
    yield bench.during(f"entering {PLAYERS - 2:,} players", f"{event}/players", method="POST", json=players)
    yield bench.during("pairing their first round", f"{event}/rounds", method="POST", json={})
    play_round(bench, event, model)
    yield bench.during("closing it", f"{event}/rounds/1/close", method="POST", json={})
    for number in range(2, ROUNDS):
        bench.post(f"{event}/rounds", {})
        bench.post(f"{event}/rounds/{number}/close", {"time": True})
    yield bench.during(f"pairing round {ROUNDS}", f"{event}/rounds", method="POST", json={})
    yield bench.during("a late entry", f"{event}/players", method="POST", json={"name": "Bo Li"})
    yield bench.during("renaming a player", f"{event}/players/p1", method="PATCH", json={"name": "Ana Ruiz"})


def reading_a_tournament(bench: Bench, event: str) -> Iterator[str]:
    yield bench.during("the tournament, not cached", event)
    yield bench.during("its standings", f"{event}/standings")
    yield bench.during("its statistics, the first time", f"{event}/statistics")
    yield bench.during("its statistics again", f"{event}/statistics")
    yield bench.during("1,000 of its games, listed", "/games?limit=1000")
    yield bench.memory()
    yield bench.during("its archive", f"{event}/archive")


def run(folder: Path) -> Iterator[str]:
    (light, plain), long = bot_games("card-game", 2), bot_games("card-game", 2, 180)
    ruled = much_ruled(plain)
    with closing(SqliteStore(folder / "stalls.db")) as store:
        log.commit(store, [write_for(None, game) for game in (light, ruled, *long)])
    with served(folder, light) as bench:
        yield f"with none: {bench.quiet * 1000:.1f} ms"
        yield from long_games(bench, long[0], long[1], ruled)
        plan = {"name": "Open", "ruleset": "card-game", "mode": "table", "table_size": len(SEATS)}
        event = f"/tournaments/{bench.post('/tournaments', plan)['id']}"
        yield from running_a_tournament(bench, event, light)
        yield bench.memory()
    with served(folder, light) as bench:
        yield f"after a restart, with none: {bench.quiet * 1000:.1f} ms"
        yield from reading_a_tournament(bench, event)
        yield bench.memory()
