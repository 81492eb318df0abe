"""Finding games, in a time that follows the rarest filter rather than the size of the store.

Each filter is a source of candidates, newest first. A step reads a few from every source, and checks those of the
sparsest against all the filters. The choice is made here because a database's planner takes all values as equally
common, or goes by statistics that may be stale.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice, product
from typing import NamedTuple, get_args

import msgspec
from msgspec import Struct

from tablescribe.events.stores.log import Statement, Store
from tablescribe.events.types.record import Mode
from tablescribe.games.registry import rulesets
from tablescribe.projections.result import Status
from tablescribe.projections.stored.game_list import Summary, completed, labels_of
from tablescribe.projections.stored.search_index import DISPUTED, PART, SEAT, WINNER, folded, kind, marks, term

# So few names are each read in the list's order. The games of more are read whole, unless they are `MANY`: then they
# are so common that going through the list finds a page as quickly.
FEW_NAMES, MANY = 8, 1000
LONGEST_STEP = 2000
_LAST_CHARACTER = "\U0010ffff"
# PostgreSQL would take a `like` to be rare, and read the whole table rather than stop at a page.
_HAS_PART = "replace(people, ?, '') <> people"

# A game's place in the list: when it was opened, and its id.
Place = tuple[str, str]
# Gives so many places before one, newest first.
Source = Callable[[Place, int], list[Place]]


class Filter(Struct, frozen=True):
    """`since` and `until` are times as the log writes them, and both are included."""

    ruleset: str | None = None
    mode: Mode | None = None
    status: Status | None = None
    seat: str | None = None
    tournament: str | None = None
    name: str | None = None
    winner: str | None = None
    disputed: bool | None = None
    since: str | None = None
    until: str | None = None


class _Range(NamedTuple):
    """Rows that one index has in the list's order."""

    select: str
    game: str
    values: tuple[object, ...]


def page(
    store: Store, wanted: Filter, scope: str | None, shown: Callable[[Summary], bool], after: str | None, limit: int
) -> tuple[list[Summary], str | None]:
    """Newest first. `scope` is what the caller may see beyond public games; None is everything.

    A game that is not `shown` leaves no trace: it neither shortens the page nor lends its place to the next one's.
    """
    before = (wanted.until or _LAST_CHARACTER, _LAST_CHARACTER)
    if after:
        before = min(before, after.partition("_")[::2])
    found = list(islice(filter(shown, _matches(store, wanted, scope, before, limit + 1)), limit + 1))
    games = _completed(store, found[:limit]) if found else []
    return games, f"{games[-1].created}_{games[-1].id}" if len(found) > limit else None


def _completed(store: Store, games: Sequence[Summary]) -> list[Summary]:
    sql = "select column1, (select max(seq) from entries where stream = column1) from (values {}) as listed"
    versions = dict(store.query(sql.format(marks(games, "(?)")), [game.id for game in games]))
    labels = labels_of(store, games)
    return [completed(game, versions[game.id], labels[game.id]) for game in games]


def _matches(store: Store, wanted: Filter, scope: str | None, before: Place, step: int) -> Iterator[Summary]:
    sources, conditions = list(_sources(store, wanted, scope)), list(_conditions(wanted, scope))
    sources = sources or [partial(_read, store, wanted, [_games("1 = 1")])]
    where = "".join(f" and {condition}" for condition, _ in conditions)
    values = [value for _, some in conditions for value in some]
    for games in _candidates(sources, before, step):
        sql = f"select g.id, g.summary from games g where g.id in ({marks(games)}){where}"
        bodies = dict(store.query(sql, [*games, *values])) if games else {}
        yield from (msgspec.json.decode(bodies[game], type=Summary) for game in games if game in bodies)


def _candidates(sources: Sequence[Source], before: Place, step: int) -> Iterator[list[str]]:
    """Step by step, the games of the source that runs out, or else of the one that reaches furthest back."""
    while True:
        read = []
        for source in sources:
            if len(places := source(before, step)) < step:
                yield [game for _, game in places]
                return
            read.append(places)
        places = min(read, key=lambda some: some[-1])
        before, step = places[-1], min(2 * step, LONGEST_STEP)
        # As far as another source was read, what it lacks need not be looked up.
        for other in read:
            has = set(other)
            places = [place for place in places if place in has or place < other[-1]]
        yield [game for _, game in places]


def _sources(store: Store, wanted: Filter, scope: str | None) -> Iterator[Source]:
    """Each has every game that matches, and maybe others. Those that are likely to be short come first."""
    read = partial(_read, store, wanted)
    for fact in _facts(wanted):
        yield partial(read, [_term(term(fact))])
    if wanted.tournament is not None:
        yield partial(read, [_games("tournament = ?", wanted.tournament)])
    if name := folded(wanted.name or ""):
        yield _named(store, wanted, name)
    if scope is not None:
        own = [_games("id = ?", scope), _games("tournament = ?", scope)] if scope else []
        yield partial(read, [*own, *_kinds(wanted, [True])])
    if scope != "" and (wanted.ruleset or wanted.mode or wanted.status):
        yield partial(read, _kinds(wanted, [True, False]))


def _facts(wanted: Filter) -> list[str]:
    facts = [DISPUTED] if wanted.disputed else []
    facts += [WINNER + winner] if (winner := folded(wanted.winner or "")) else []
    return facts if wanted.seat is None else [*facts, SEAT + wanted.seat]


def _kinds(wanted: Filter, public: Sequence[bool]) -> list[_Range]:
    return [
        _term(term(kind(*values)))
        for values in product(
            [wanted.ruleset] if wanted.ruleset else list(rulesets()),
            [wanted.mode] if wanted.mode else get_args(Mode),
            [wanted.status] if wanted.status else get_args(Status),
            public,
        )
    ]


def _named(store: Store, wanted: Filter, name: str) -> Source:
    sql = "select term from name_parts where part >= ? and part <= ? order by part limit ?"
    rows = store.query(sql, (name[:PART], name[:PART] + _LAST_CHARACTER * PART, MANY))
    if len(rows) < MANY:
        terms = list({found for (found,) in rows})
        if len(terms) <= FEW_NAMES:
            return partial(_read, store, wanted, [_term(one) for one in terms])
        sql = f"select created, game from game_terms where term in ({marks(terms)}) limit ?"
        rows = store.query(sql, [*terms, MANY])
    if len(rows) == MANY:
        everyone = _Range(f"select created, game from game_people where {_HAS_PART}", "game", (name,))
        return partial(_read, store, wanted, [everyone])
    places = sorted({place for place in rows if place[0] >= (wanted.since or "")}, reverse=True)
    return lambda before, step: [place for place in places if place < before][:step]


def _term(number: int) -> _Range:
    return _Range("select created, game from game_terms where term = ?", "game", (number,))


def _games(condition: str, *values: object) -> _Range:
    return _Range(f"select created, id from games where {condition}", "id", values)


def _read(store: Store, wanted: Filter, ranges: Sequence[_Range], before: Place, step: int) -> list[Place]:
    if not ranges:
        return []
    # The step is in the text, so that PostgreSQL plans for it even in a prepared statement.
    newest = f"order by 1 desc, 2 desc limit {step:d}"
    parts = [
        f"select * from ({one.select} and created >= ? and (created, {one.game}) < (?, ?) {newest}) as part"
        for one in ranges
    ]
    values = [value for one in ranges for value in (*one.values, wanted.since or "", *before)]
    return store.query(f"{' union '.join(parts)} {newest}", values)


def _conditions(wanted: Filter, scope: str | None) -> Iterator[Statement]:
    """On a row `g` of `games`. Each is written so that it can only be checked row by row, and not drive a search."""
    has = "(select 1 from game_terms t where t.term = ? and t.created = g.created and t.game = g.id) is"
    for fact in _facts(wanted):
        yield f"{has} not null", [term(fact)]
    if wanted.disputed is False:
        yield f"{has} null", [term(DISPUTED)]
    for column in ("ruleset", "mode", "status", "tournament"):
        if (value := getattr(wanted, column)) is not None:
            yield f"g.{column} || '' = ?", [value]
    if name := folded(wanted.name or ""):
        yield f"(select {_HAS_PART} from game_people p where p.created = g.created and p.game = g.id)", [name]
    if scope is not None:
        yield "(g.public = 1 or g.id = ? or g.tournament = ?)", [scope, scope]
