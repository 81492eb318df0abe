"""A move, a state and a page of the list, with 100,000 games stored against 1,000."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from statistics import median

import uvloop

from benchmarks import client, servers
from benchmarks.games import SEATS
from tablescribe.commands.moves import play
from tablescribe.commands.new_game import Plan, open_game
from tablescribe.events.entry import Author, now
from tablescribe.events.stores import log
from tablescribe.events.stores.sqlite import SqliteStore
from tablescribe.games.kit.moves import End, Move
from tablescribe.projections.stored.writes import write_for

ROUNDS = 5
EACH = 100


def filled(db: Path, games: int) -> list[str]:
    """Each game has its deal and one round. Gives 1,000 ids from all over the store."""
    ids: list[str] = []
    with closing(SqliteStore(db)) as store:
        while len(ids) < games:
            drafts = [open_game(Plan("card-game", SEATS), Author("admin"), now()) for _ in range(1000)]
            for draft in drafts:
                for seat in SEATS:
                    play(draft, Move(seat, End()))
            log.commit(store, [write_for(None, draft.done()) for draft in drafts])
            ids += [draft.history.opened.game for draft in drafts]
    return ids[:: games // 1000]


def scripts(ids: list[str], round_: int) -> dict[str, list[bytes]]:
    """No game is asked for twice, so each comes from the store and not the cache."""
    moved, read = (ids[2 * round_ + half :: 2 * ROUNDS] for half in (0, 1))
    pages = ("", "?status=playing", "?seat=bo", "?ruleset=card-game")
    return {
        "a move": [
            client.request("POST", f"/v1/games/{game}/actions", servers.KEY, {"text": "ana end"}) for game in moved
        ],
        "a state": [client.request("GET", f"/v1/games/{game}/state", servers.KEY) for game in read],
        "a page": [
            client.request("GET", f"/v1/games{pages[place % len(pages)]}", servers.KEY) for place in range(EACH)
        ],
    }


def run(folder: Path) -> Iterator[str]:
    few, many = filled(folder / "few.db", 1000), filled(folder / "many.db", 100_000)
    with (
        servers.started(folder, *servers.ours(folder / "few.db")) as small,
        servers.started(folder, *servers.ours(folder / "many.db")) as large,
    ):
        for name in scripts(few, 0):
            ratios = [
                uvloop.run(client.rate(small.port, [scripts(few, round_)[name]], 1))
                / uvloop.run(client.rate(large.port, [scripts(many, round_)[name]], 1))
                for round_ in range(ROUNDS)
            ]
            yield f"{name}: {median(ratios):.2f}x the time"
        yield f"peak resident memory: {large.peak_mb():.0f} MB"
