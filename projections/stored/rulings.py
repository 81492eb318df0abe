"""Where each ruling is, so that precedents are found without reading every game.

A row never changes, and holds nothing that a person typed: `rule` is null unless it is an id from the rule book.
"""

from contextlib import suppress
from functools import cache, partial
from typing import NamedTuple

import msgspec

from tablescribe.events.bound_texts import LABEL
from tablescribe.events.stores.log import BULK, Statement, Store, shown
from tablescribe.events.stores.owners import owned
from tablescribe.inputs.errors import Missing
from tablescribe.projections.history import Damaged, History
from tablescribe.projections.name_search import folded
from tablescribe.projections.precedents import player_of, rulings_in
from tablescribe.projections.stored.game_list import stored_history

_ADD = "insert into rulings select id, ?, ?, ?, ? from games where id = ? on conflict do nothing"
# These find their few games by an index, and then those games' rulings.
_OF_SCOPE = "r.game in (select id from games where id = ? or tournament = ?)"
_OF_TOURNAMENT = "r.game in (select id from games where tournament = ?)"
_OF_MEMBER = """(r.game, r.player) in (select coalesce(g.id, l.stream), l.seat
    from member_links l left join games g on g.tournament = l.stream where l.member = ?)"""
# A rule in a judge's own words lies beside its entry, or in it if an earlier release stored it.
_OWN_WORDS = f"""case when r.rule is null then coalesce(
    (select value from labels where stream = r.game and name = '{LABEL}' || r.seq),
    (select body from entries where stream = r.game and seq = r.seq)) end"""


class Filter(NamedTuple):
    """`scope` is the one game or tournament that the caller may judge, or `app` the owner of those, if not all."""

    scope: str | None = None
    rule: str | None = None
    ruleset: str | None = None
    tournament: str | None = None
    member: str | None = None
    player: str | None = None
    app: str | None = None


class Key(NamedTuple):
    """Rulings are listed by this, from the highest."""

    time: str
    game: str
    seq: int


def statements(history: History, after: int = 0) -> list[Statement]:
    """For the entries after a version. They follow the game's own row. A what-if sets no precedent."""
    if history.opened.fork:
        return []
    added: list[Statement] = []
    for seq, ruling in rulings_in(history, after):
        rule = ruling.rule if ruling.rule in history.ruleset.rule_by_id else None
        player = player_of(history, seq, ruling)
        added.append((_ADD, (seq, history.entry(seq).time, rule, player, history.opened.game)))
    return added


def catch_up(store: Store) -> None:
    """Take in the games that had rulings before there was this table, which SQL alone cannot make."""
    for (game,) in store.query("select game from rulings_unread"):
        added: list[Statement] = []
        with suppress(Damaged, Missing):
            added = statements(stored_history(store, game))
        with store.transaction() as sql:
            for statement in (*added, ("delete from rulings_unread where game = ?", (game,))):
                sql.run(*statement)


def page(store: Store, wanted: Filter, after: Key | None, limit: int) -> tuple[list[Key], Key | None]:
    """Newest first, and where the next page begins if there is one."""
    catch_up(store)
    found: list[Key] = []
    # Judges use the same few words again and again.
    is_named = cache(partial(_is_named, wanted.rule or ""))
    while True:
        rows = store.query(*_query(wanted, after))
        found += [Key(*key) for *key, own in rows if not (wanted.rule and own) or is_named(_words_in(own))]
        if len(found) > limit:
            return found[:limit], found[limit - 1]
        if len(rows) < BULK:
            return found, None
        after = Key(*rows[-1][:3])


def _query(wanted: Filter, after: Key | None) -> Statement:
    tests = {
        _OF_SCOPE: wanted.scope,
        "(r.rule = ? or r.rule is null)": wanted.rule,
        "(select ruleset from games where id = r.game) = ?": wanted.ruleset,
        _OF_TOURNAMENT: wanted.tournament,
        _OF_MEMBER: wanted.member,
        "r.player = ?": wanted.player,
        owned("r.game"): wanted.app,
    }
    given = {test: value for test, value in tests.items() if value}
    conditions = [shown("r.game"), *given, *(["(r.time, r.game, r.seq) < (?, ?, ?)"] if after else [])]
    sql = f"""select r.time, r.game, r.seq, {_OWN_WORDS if wanted.rule else "null"}
        from rulings r where {" and ".join(conditions)}
        order by r.time desc, r.game desc, r.seq desc limit {BULK}"""
    values = [value for test, value in given.items() for _ in range(test.count("?"))]
    return sql, (*values, *(after or ()))


def _words_in(stored: str) -> str | None:
    """The rule in an entry's texts, or else in its body. An erased one has no words."""
    with suppress(msgspec.DecodeError, LookupError):
        found = msgspec.json.decode(stored)
        return str(found["events"][0]["rule"] if "events" in found else found["/events/0/rule"]["text"])
    return None


def _is_named(rule: str, words: str | None) -> bool:
    return words == rule or bool(words and folded(rule).strip() and folded(words) == folded(rule))
