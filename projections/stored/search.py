"""Finding games: a scan of the search table, newest first, that stops when the page is full."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

import msgspec
from msgspec import Struct

from tablescribe.events.entry import APP_PREFIX
from tablescribe.events.stores.log import Statement, Store
from tablescribe.events.stores.log import shown as not_hidden
from tablescribe.events.stores.owners import owned
from tablescribe.events.types.record import Mode
from tablescribe.projections.name_search import holds, sought
from tablescribe.projections.result import Status
from tablescribe.projections.stored.game_list import Summary, completed, labels_of
from tablescribe.projections.stored.search_index import marks, seat_lines

LONGEST_STEP = 2000
SUMMARIES_AT_ONCE = 100
_LAST_CHARACTER = "\U0010ffff"
# PostgreSQL would take a `like` to be rare, and read the whole table rather than stop at a page.
_HAS = "replace({0}, ?, '') <> {0}"
_OF_MEMBER = "(created, game) in (select created, game from member_games where member = ?)"

# A game's place in the list: when it was opened, and its id.
Place = tuple[str, str]


class Filter(Struct, frozen=True):
    """A game must have all the `seats`, `names`, `winners` and `members`.

    `since` and `until` are times, and both are included. For a game that has a day, `first_day` and `last_day` hold.
    """

    ruleset: str | None = None
    mode: Mode | None = None
    status: Status | None = None
    seats: Sequence[str] = ()
    tournament: str | None = None
    names: Sequence[str] = ()
    winners: Sequence[str] = ()
    disputed: bool | None = None
    since: str | None = None
    until: str | None = None
    first_day: str | None = None
    last_day: str | None = None
    members: Sequence[str] = ()
    owner: str | None = None
    id: str | None = None


def page(
    store: Store, wanted: Filter, scope: str | None, shown: Callable[[Summary], bool], after: str | None, limit: int
) -> tuple[list[Summary], str | None]:
    """Newest first. `scope` is what the caller may see beyond public games; None is everything.

    A game that is not `shown` leaves no trace: it neither shortens the page nor lends its place to the next one's.
    """
    before = (_LAST_CHARACTER, _LAST_CHARACTER)
    if after:
        before = min(before, after.partition("_")[::2])
    found = list(islice(filter(shown, _matches(store, wanted, scope, before, limit + 1)), limit + 1))
    games = _completed(store, found[:limit]) if found else []
    return games, f"{games[-1].created}_{games[-1].id}" if len(found) > limit else None


def with_ids(store: Store, games: Sequence[str]) -> list[Summary]:
    found = list(_summaries(store, games))
    return _completed(store, found) if found else []


def played_out(store: Store, games: Sequence[str]) -> Iterator[Summary]:
    """Of finished games, those that show how people play: not a bare result, a void game or a what-if."""
    for start in range(0, len(games), SUMMARIES_AT_ONCE):
        for game in with_ids(store, games[start : start + SUMMARIES_AT_ONCE]):
            if not (game.completeness == "result-only" or game.reason == "void" or game.fork):
                yield game


def _completed(store: Store, games: Sequence[Summary]) -> list[Summary]:
    sql = "select column1, (select max(seq) from entries where stream = column1) from (values {}) as listed"
    versions = dict(store.query(sql.format(marks(games, "(?)")), [game.id for game in games]))
    labels = labels_of(store, games)
    return [completed(game, versions[game.id], labels[game.id]) for game in games]


def _matches(store: Store, wanted: Filter, scope: str | None, before: Place, step: int) -> Iterator[Summary]:
    """SQL finds the games that have each piece of a name; that one person has them all is checked here."""
    names = [sought(name) for name in wanted.names if name.strip()]
    winners = [sought(name, whole_words=True) for name in wanted.winners if name.strip()]
    conditions = list(_conditions(wanted, scope))
    for column, typed in (("people", names), ("winners", winners)):
        conditions += [(_HAS.format(column), [piece]) for pieces in typed for piece in dict.fromkeys(pieces)]
    where = " and ".join(["(created, game) < (?, ?)", *(condition for condition, _ in conditions)])
    values = [value for _, some in conditions for value in some]
    while all(names) and all(winners):
        # The step is in the text, so that PostgreSQL plans for it even in a prepared statement.
        rows = store.query(
            f"select created, game, people, winners from game_people where {where}"
            f" order by created desc, game desc limit {step:d}",
            [*before, *values],
        )
        games = [
            game
            for _, game, people, won in rows
            if all(holds(people.split("\n"), pieces) for pieces in names)
            and all(holds(won.split("\n"), pieces) for pieces in winners)
        ]
        yield from _summaries(store, games)
        if len(rows) < step:
            return
        before, step = rows[-1][:2], min(2 * step, LONGEST_STEP)


def _summaries(store: Store, games: Sequence[str]) -> Iterator[Summary]:
    bodies = dict(store.query(f"select id, summary from games where id in ({marks(games)})", games)) if games else {}
    return (msgspec.json.decode(bodies[game], type=Summary) for game in games if game in bodies)


def _conditions(wanted: Filter, scope: str | None) -> Iterator[Statement]:
    yield not_hidden("game"), []
    for column in ("ruleset", "mode", "status", "tournament"):
        if (value := getattr(wanted, column)) is not None:
            yield f"{column} = ?", [value]
    if wanted.disputed is not None:
        yield "disputed = ?", [int(wanted.disputed)]
    if wanted.since:
        yield "coalesce(played_on >= ?, created >= ?)", [wanted.first_day, wanted.since]
    if wanted.until:
        yield "coalesce(played_on <= ?, created <= ?)", [wanted.last_day, wanted.until]
    for member in wanted.members:
        yield _OF_MEMBER, [member]
    if wanted.owner is not None:
        yield owned("game"), [wanted.owner]
    if wanted.id is not None:
        yield "(created, game) in (select created, id from games where id = ?)", [wanted.id]
    if scope and scope.startswith(APP_PREFIX):
        yield f"(public = 1 or {owned('game')})", [scope]
    elif scope is not None:
        yield f"(public = 1 or game = ? or tournament = ? or {_OF_MEMBER})", [scope, scope, scope]
    for seat in wanted.seats:
        yield _HAS.format("seats"), [seat_lines([seat])]
