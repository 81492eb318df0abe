"""What games are found by.

A fact is a line of text about a game, such as `winner ana`, and its term is a number made from that. `game_terms` has
the games of each term in the list's order. `game_people` has each game's facts, so that a change writes only the
difference. `name_parts` has each tail of each name, which makes a search for any part of one a search for a prefix.

Names can be borrowed and erased, so a game is indexed again in the transaction that changes any name that it shows.
"""

import unicodedata
from collections.abc import Collection, Iterable, Iterator, Sequence
from hashlib import blake2b
from typing import TypeVar

import msgspec

from tablescribe.events.stores.log import Sql, Store
from tablescribe.projections.history import History
from tablescribe.projections.stored.game_list import Summary, labels_of, names_in

T = TypeVar("T")

BATCH = 500
# A tail is cut to this many characters.
PART = 24
PLAYER, SEAT, WINNER, DISPUTED = "player ", "seat ", "winner ", "disputed"
_UNINDEXED = """select id from games g
    where not exists (select 1 from game_people p where p.created = g.created and p.game = g.id)"""


def folded(name: str) -> str:
    """The same for any letter case, spacing or way to encode an accent. Turkish has two i's that fold to neither."""
    lower = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return " ".join(lower.replace("\u0131", "i").replace("i\u0307", "i").replace("\0", " ").split())


def term(fact: str) -> int:
    return int.from_bytes(blake2b(fact.encode(), digest_size=8).digest(), signed=True)


def kind(ruleset: str, mode: str, status: str, public: bool) -> str:
    """One fact for all four, since each alone is common even where they are rare together."""
    return f"kind {ruleset} {mode} {status} {public:d}"


def marks(values: Collection[object], mark: str = "?") -> str:
    return ", ".join([mark] * len(values))


def may_differ(before: History, after: History) -> bool:
    """Whether a game's facts can have changed with its summary. A move in mid-game changes none."""
    disputed = bool(before.docket.disputes) != bool(after.docket.disputes)
    return bool(disputed or before.position.result or after.position.result)


def index(sql: Sql, games: Sequence[str], seats: frozenset[str] | None = None) -> None:
    """Given `seats`, only the games that have one of them."""
    # No name is erased from here to the commit, so none that is read below is written back after its erasure.
    sql.guard("names", alone=False)
    for batch in _batches(games):
        rows = sql.query(
            "select summary, facts from games g left join game_people p on p.created = g.created and p.game = g.id"
            f" where g.id in ({marks(batch)})",
            batch,
        )
        found = [(msgspec.json.decode(body, type=Summary), facts or "") for body, facts in rows]
        _index(sql, [(game, facts) for game, facts in found if seats is None or not seats.isdisjoint(game.seats)])


def _index(sql: Sql, games: Sequence[tuple[Summary, str]]) -> None:
    labels = labels_of(sql, [game for game, _ in games])
    rows, gained, lost = [], list[tuple[str, str, str]](), list[tuple[str, str, str]]()
    for game, stored in games:
        old, new = set(stored.splitlines()), _facts(game, names_in(labels[game.id]))
        if old != new:
            # A line each, so that no search matches across two of them.
            people = "\n".join(_names(new))
            rows.append((game.created, game.id, _lender(game), people, "\n".join(sorted(new))))
            gained += [(fact, game.created, game.id) for fact in new - old]
            lost += [(fact, game.created, game.id) for fact in old - new]
    sql.run_many(
        "insert into game_people values (?, ?, ?, ?, ?)"
        " on conflict (created, game) do update set people = excluded.people, facts = excluded.facts",
        rows,
    )
    sql.run_many("insert into name_parts values (?, ?) on conflict do nothing", _parts_in_no_game(sql, gained))
    sql.run_many("insert into game_terms values (?, ?, ?) on conflict do nothing", _as_terms(gained))
    sql.run_many("delete from game_terms where term = ? and created = ? and game = ?", _as_terms(lost))
    sql.run_many("delete from name_parts where part = ? and term = ?", _parts_in_no_game(sql, lost))


def _facts(game: Summary, names: dict[str, str]) -> set[str]:
    facts = {kind(game.ruleset, game.mode, game.status, game.public), *(SEAT + seat for seat in game.seats)}
    facts |= {PLAYER + folded(name) for name in (*game.seats, *names.values())}
    for seat in game.winners:
        name = folded(names.get(seat, seat))
        facts |= {WINNER + called for called in (folded(seat), name, *name.split())}
    return facts | {DISPUTED} if game.disputes else facts


def _names(facts: Iterable[str]) -> list[str]:
    return sorted({fact.removeprefix(PLAYER) for fact in facts if fact.startswith(PLAYER)})


def _as_terms(changes: Iterable[tuple[str, str, str]]) -> list[tuple[int, str, str]]:
    return sorted((term(fact), created, game) for fact, created, game in changes)


def _parts_in_no_game(sql: Sql, changes: Iterable[tuple[str, str, str]]) -> list[tuple[str, int]]:
    """The rows of `name_parts` for those of the changed names that no game has."""
    names, parts = {term(PLAYER + name): name for name in _names(fact for fact, _, _ in changes)}, set()
    for batch in _batches(list(names)):
        for (unused,) in sql.query(
            f"select column1 from (values {marks(batch, '(?)')}) as asked"
            " where (select 1 from game_terms where term = column1 order by created limit 1) is null",
            batch,
        ):
            name = names[unused]
            parts |= {(name[start : start + PART], unused) for start, first in enumerate(name) if first != " "}
    return sorted(parts)


def _batches(items: Sequence[T]) -> Iterator[Sequence[T]]:
    return (items[start : start + BATCH] for start in range(0, len(items), BATCH))


def _lender(game: Summary) -> str | None:
    if game.seating:
        return game.seating.tournament
    return game.fork.game if game.fork else None


def with_borrowers(sql: Sql, stream: str) -> list[str]:
    """A game or a tournament, and the games that show its names."""
    borrowers = sql.query(
        "with recursive borrowers (game) as (select game from game_people where lender = ?"
        " union select p.game from game_people p join borrowers b on p.lender = b.game) select game from borrowers",
        (stream,),
    )
    return [stream, *(game for (game,) in borrowers)]


def catch_up(store: Store) -> None:
    """Take in the games of a database from before this index, which SQL alone cannot make."""
    if games := [game for (game,) in store.query(_UNINDEXED)]:
        with store.transaction(alone=True) as sql:
            index(sql, games)
