"""Hiding a game or a tournament, restoring it, and purging it.

Each reads what it needs inside its transaction, which is alone, so no move or new round can slip in between.
"""

from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from tablescribe.club import member_games
from tablescribe.events.stores import deletions, log, owners
from tablescribe.events.stores.deletions import DeletionState
from tablescribe.events.stores.log import Sql, Store, Write
from tablescribe.events.types.tournament import TOURNAMENT_PREFIX
from tablescribe.inputs.errors import Conflict
from tablescribe.inputs.limits import PAGE
from tablescribe.projections.history import Damaged
from tablescribe.projections.stored import game_list, search_index
from tablescribe.projections.stored.game_list import LENDERS, NAME
from tablescribe.projections.stored.sightings import new_stamp
from tablescribe.projections.tournaments.tournament import extended

# What a log has beside its entries, which go by the trigger on `purged`.
_ROWS = (
    "delete from game_people where (created, game) in (select created, id from games where id = ?)",
    "delete from games where id = ?",
    "delete from labels where stream = ?",
    "delete from member_links where stream = ?",
    "delete from feed where tournament = ?",
    "delete from bot_turns where game = ?",
    "delete from rulings where game = ?",
    "delete from rulings_unread where game = ?",
    "delete from sightings where game = ?",
    "delete from hidden where stream = ?",
)
_INHERITED_LINK = """insert into member_links select ?, seat, member, linked from member_links
    where stream = ? and seat = ? on conflict do nothing"""


class HiddenLog(Struct, frozen=True):
    """A game or a tournament that was deleted, and can be restored."""

    id: str
    kind: Literal["game", "tournament"]
    time: Annotated[str, Meta(description="When it was deleted, in UTC.")]
    title: Annotated[str, Meta(description="A game's title, or a tournament's name.")] = ""
    ruleset: Annotated[str | None, Meta(description="Null if its log cannot be read.")] = None
    names: Annotated[list[str], Meta(description="Who played.")] = []


def change(stream: str, state: DeletionState, time: str) -> Write:
    """Hiding what is hidden, or restoring what is not, changes nothing."""
    steps: dict[DeletionState, Callable[[Sql, str, list[str], str], None]]
    steps = {"deleted": _hide, "restored": _restore, "purged": _purge}

    def store(sql: Sql) -> None:
        log.check_not_deleted(sql, stream, hidden=True)
        if state == ("deleted" if log.is_hidden(sql, stream) else "restored"):
            return
        # First, so that a purge never takes the highest number away, which the next entry would get again.
        deletions.note(sql, deletions.notice_of(stream, state), time)
        streams = logs_of(sql, stream)
        sql.run(*game_list.league_change(stream))
        stamping = "update boxes set stamp = ? where id in (select box from sightings where game = ?)"
        sql.run_many(stamping, [(new_stamp(), one) for one in streams])
        steps[state](sql, stream, streams, time)
        sql.announce(streams)

    return Write(afterwards=[store], alone=True, erases=state == "purged")


def logs_of(store: Store | Sql, stream: str) -> list[str]:
    """A game, or a tournament and then its games. The feed has even those that cannot be read."""
    sql = "select id from games where tournament = ? union select stream from feed where tournament = ?"
    return [stream, *(game for (game,) in store.query(sql, (stream, stream)) if game != stream)]


def whole_of(store: Store, stream: str) -> str:
    """What a log is deleted with: its tournament if it has one here, and otherwise itself."""
    sql = "select tournament from games join entries on stream = tournament and seq = 1 where id = ?"
    return str(next(iter(store.query(sql, (stream,))), [stream])[0])


def check_alone(store: Store, stream: str) -> None:
    if (whole := whole_of(store, stream)) != stream:
        raise Conflict(f"this game is a table of the tournament {whole}, which is deleted and restored only as a whole")


def _hide(sql: Sql, stream: str, streams: list[str], time: str) -> None:
    rows = [(one, time, None if one == stream else stream) for one in streams]
    sql.run_many("insert into hidden values (?, ?, ?) on conflict do nothing", rows)


def _restore(sql: Sql, stream: str, streams: list[str], time: str) -> None:
    sql.run_many("delete from hidden where stream = ?", [(one,) for one in streams])


def _purge(sql: Sql, stream: str, streams: list[str], time: str) -> None:
    sql.guard("names", alone=True)
    gone = frozenset(streams)
    forks = [game for game in search_index.with_borrowers(sql, stream) if game not in gone]
    _hand_down_names(sql, forks, gone)
    pack = _pack_of(sql, stream)
    for one in streams:
        sql.run(*owners.releasing(one))
    # A table that was imported without its tournament has a place in that one's feed.
    sql.run(
        "delete from feed where tournament = (select tournament from games where id = ?) and stream = ?", [stream] * 2
    )
    for deleting in _ROWS:
        sql.run_many(deleting, [(one,) for one in streams])
    # Not left to the league's next reader, since its rows have the seats, and a seat may be a name.
    member_games.make_again(sql, streams)
    sql.run_many("insert into purged values (?, ?)", [(one, time) for one in streams])
    # The answers to its own tokens. Those to the admin key are encrypted, and expire.
    sql.run_many("delete from answers where caller > ? and caller < ?", [(f"{one}.", f"{one}/") for one in streams])
    log.forget_digests(sql)
    if pack and not sql.query("select 1 from entries where seq = 1 and body like ? limit 1", (f"%{pack}%",)):
        sql.run("delete from documents where digest = ?", (pack,))
    search_index.index(sql, forks)
    for fork in forks:
        sql.run(*game_list.league_change(fork))


def _pack_of(sql: Sql, stream: str) -> str | None:
    [(body,)] = sql.query("select body from entries where stream = ? and seq = 1", (stream,)) or [("",)]
    with suppress(msgspec.DecodeError, LookupError, TypeError):
        return str(msgspec.json.decode(body)["events"][0]["pack"])
    return None


def _hand_down_names(sql: Sql, forks: list[str], gone: Collection[str]) -> None:
    """The nearest fork takes over each name that it borrowed from a purged log, with the member who can erase it.

    Another owner's fork loses them, since that member must not lead into it.
    """
    for fork in forks:
        lenders: list[str] = log.label(sql, fork, LENDERS) or []
        write = partial(log.set_label, sql, fork)
        if lenders and lenders[-1] in gone and owners.owner_of(sql, fork) == owners.owner_of(sql, lenders[-1]):
            for seat, (lender, name) in borrowed_names(sql, fork).items():
                if lender in gone:
                    write(NAME + seat, name)
                    sql.run(_INHERITED_LINK, (fork, lender, seat))
        write(LENDERS, [one for one in lenders if one not in gone] or None)


def borrowed_names(sql: Sql, fork: str) -> dict[str, tuple[str, str]]:
    """By seat, the log that lends a fork the name, and that name. An erased one is empty."""
    own, listed = log.labels(sql, [fork])[fork], game_list.stored_summary(sql, fork)
    wanted = [NAME + seat for seat in listed.seats if NAME + seat not in own] if listed else []
    lent = log.labels(sql, own.get(LENDERS, []), wanted) if wanted else {}
    # The nearest lender is the last.
    return {key.removeprefix(NAME): (lender, name) for lender, names in lent.items() for key, name in names.items()}


def lost_with_hidden(store: Store, fork: str) -> set[str]:
    """The seats whose names a fork would lose if the hidden logs were purged, and so loses in an export."""
    lenders: list[str] = log.label(store, fork, LENDERS) or []
    hidden = [at for at, one in enumerate(lenders) if log.is_hidden(store, one)]
    if not hidden:
        return set()
    heir = hidden[-1] + 1
    with store.snapshot() as sql:
        owner = owners.owner_of(sql, [*lenders, fork][heir])
        strangers = {one for one in lenders[:heir] if owners.owner_of(sql, one) != owner}
        return {seat for seat, (lender, _) in borrowed_names(sql, fork).items() if lender in strangers}


def hidden_logs(store: Store, app: str | None) -> list[HiddenLog]:
    """All, or those of one `app`, the latest to be deleted first. A tournament's games are not listed."""
    where = "tournament is null" + (f" and {owners.owned('stream')}" if app else "")
    sql = f"select stream, time from hidden where {where} order by time desc limit {PAGE}"
    rows = store.query(sql, [app] if app else [])
    return [_described(store, stream, time) for stream, time in rows]


def _described(store: Store, stream: str, time: str) -> HiddenLog:
    if stream.startswith(TOURNAMENT_PREFIX):
        with suppress(Damaged):
            held, names = extended(None, store.read(stream)).opened, game_list.own_names(store, stream)
            return HiddenLog(stream, "tournament", time, held.name, held.ruleset, list(names.values()))
        return HiddenLog(stream, "tournament", time)
    if game := game_list.stored_summary(store, stream):
        names = game_list.names_in(game_list.labels_of(store, [game])[stream])
        return HiddenLog(stream, "game", time, game.title, game.ruleset, [names.get(one, one) for one in game.seats])
    return HiddenLog(stream, "game", time)
