"""Rulings for a store that `stores.filled` has made."""

from contextlib import closing
from pathlib import Path
from random import Random
from typing import NamedTuple

import msgspec

from benchmarks.games import SEATS
from tablescribe.club import member_changes
from tablescribe.commands import rulings
from tablescribe.commands.draft import Draft
from tablescribe.commands.new_game import Plan
from tablescribe.commands.simulation import play_on
from tablescribe.events.bound_texts import LABEL
from tablescribe.events.entry import Author
from tablescribe.events.stores import log
from tablescribe.events.stores.log import Store
from tablescribe.events.stores.sqlite import SqliteStore
from tablescribe.events.types.rulings import Ruled
from tablescribe.games.registry import ruleset_named
from tablescribe.tournaments import players, rounds
from tablescribe.tournaments.new_tournament import open_tournament
from tablescribe.tournaments.seating import Wishes

TABLES = 50
COMMON_RULE, OWN_WORDS = "card-game.turn", "Slow play"
_JUDGE = Author("judge")


class Judged(NamedTuple):
    """The store's oldest tournament, and the member who is its first player."""

    tournament: str
    member: str


def with_rulings(db: Path) -> Judged:
    """Every fifth game gets one that is only fit to be searched. The oldest and the newest are in real tournaments."""
    member, joining = member_changes.new_member("Ana", "2024-01-01T00:00:00.000Z")
    with closing(SqliteStore(db)) as store:
        _stand_ins(store)
        oldest = _tournament(store, "2024-12-31T10:00:00.000Z", OWN_WORDS)
        _tournament(store, "2026-01-01T10:00:00.000Z", COMMON_RULE)
        log.commit(store, [joining])
        log.commit(store, [member_changes.link(store, oldest, {"p1": member}, "member")])
    return Judged(oldest, member.id)


def _stand_ins(store: Store) -> None:
    """A third of them give the rule in a judge's own words."""
    luck, book = Random(0), list(ruleset_named("card-game").rule_by_id)
    games = store.query("select id, created from games order by created")[::5]
    rows = [(game, time, luck.choice(book) if n % 3 else None) for n, (game, time) in enumerate(games)]
    words = msgspec.json.encode({"/events/0/rule": {"text": "Came late", "salt": "0" * 32}}).decode()
    with store.transaction() as sql:
        sql.run_many("insert into rulings values (?, 1000, ?, ?, 'ana')", rows)
        own = [(game, f"{LABEL}1000", words) for game, _, rule in rows if not rule]
        sql.run_many("insert into labels values (?, ?, ?)", own)


def _tournament(store: Store, time: str, rule: str) -> str:
    """One round, played to the end, with a warning at each table."""
    draft = open_tournament("Open", Plan("card-game", ()), len(SEATS), False, 0, Author("organiser"), time)
    [pack] = draft.write.documents
    players.enter(draft, [f"Player {n}" for n in range(TABLES * len(SEATS))])
    rounds.pair_round(draft, {}, msgspec.json.decode(pack), Wishes())
    for opened in draft.games[:]:
        play_on(game := Draft(opened, _JUDGE, time), None)
        rulings.rule(game, Ruled(2, rule, "Told twice.", "Kim", "warning", opened.opened.seats[0]))
        draft.keep(opened, game.done())
    log.commit(store, [draft.write])
    return draft.tournament.id
