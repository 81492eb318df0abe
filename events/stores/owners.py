"""Whose each game, tournament, member and box is, and what its owner calls it.

An owner is an application's id, or `SERVER`. A table is its tournament's. A thing with no row is the server's. Nothing
here comes from a log, so a record cannot claim an owner.
"""

import re
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from tablescribe.events.stores.log import Sql, Statement, Store, Write, check_not_deleted, is_hidden
from tablescribe.inputs.errors import Conflict

SERVER = ""
Thing = Literal["game", "tournament", "member", "box"]
THING_ID = "([a-z]-)?[0-9a-f]{16}"


class Ownership(NamedTuple):
    app: str
    external_id: str | None = None


def _row_of(column: str) -> str:
    table_of = f"(select listed.tournament from games listed where listed.id = {column})"
    return f"from owners where owners.id in ({column}, {table_of})"


def owned(column: str) -> str:
    """The condition, in SQL, that the thing with this id belongs to the owner that is its one value."""
    return f"coalesce((select max(owners.app) {_row_of(column)}), '') = ?"


def owner_of(store: Store | Sql, id_: str) -> str:
    """What does not exist is the server's too."""
    found = store.query(f"select app {_row_of('?')}", (id_, id_)) if re.fullmatch(THING_ID, id_) else []
    return str(found[0][0]) if found else SERVER


def ownerships(store: Store, ids: Sequence[str]) -> dict[str, Ownership]:
    """Of those that have a row, or whose tournament has."""
    if not ids:
        return {}
    rows = store.query(
        f"select column1, (select max(app) {_row_of('column1')}), (select external_id from owners where id = column1)"
        f" from (values {', '.join(['(?)'] * len(ids))}) as asked",
        ids,
    )
    return {id_: Ownership(app, external_id) for id_, app, external_id in rows if app is not None}


def find(store: Store, owner: str, kind: Thing, external_id: str) -> str | None:
    sql = "select id from owners where app = ? and kind = ? and external_id = ?"
    found = store.query(sql, (owner, kind, external_id))
    return found[0][0] if found else None


def owning(store: Store, owner: str, kind: Thing, id_: str, external_id: str | None = None) -> Write:
    """For a new thing. Of two writes with one `external_id`, the later conflicts, and is then refused."""
    if external_id and (holder := find(store, owner, kind, external_id)):
        deleted = is_hidden(store, holder)
        advice = ", which is deleted; restore or purge it" if deleted else ""
        raise Conflict(f"external_id: you have given it to the {kind} {holder}{advice}", field="external_id")
    if owner == SERVER and not external_id:
        return Write()
    return Write(statements=[inserting(id_, owner, kind, external_id)])


def check_external_id(store: Store, id_: str, external_id: str | None) -> None:
    """For a thing that is here already, whose external id cannot change."""
    if external_id and ownerships(store, [id_]).get(id_, Ownership(SERVER)).external_id != external_id:
        raise Conflict(f"external_id: {id_} is here already without this one; leave it out", field="external_id")


def inserting(id_: str, owner: str, kind: Thing, external_id: str | None) -> Statement:
    """An export's owners are restored before its records, so a new thing may have its row already."""
    return "insert into owners values (?, ?, ?, ?) on conflict (id) do nothing", (id_, owner, kind, external_id)


def releasing(id_: str) -> Statement:
    """For what is purged or forgotten, since an external id may name a person. The owner stays, to be told of it."""
    return "update owners set external_id = null where id = ?", (id_,)


def check_import(
    store: Store, app: str | None, streams: Sequence[str], tournament: str | None, boxes: Iterable[str] = ()
) -> str:
    """Give the owner of a file's logs. The first of `streams` is its game or tournament; no `app` means the admin.

    A table reads its tournament's names, and a game its box's faces, so an import must not join two owners' things.
    Nor may it add to what was deleted.
    """
    related = {*streams, *filter(None, [tournament])}
    related.update(game for (game,) in store.query("select id from games where tournament = ?", (tournament,)))
    stored = """select 1 from entries where stream = ? and seq = 1
        union all select 1 from purged where stream = ? union all select 1 from owners where id = ?"""
    here = {stream: owner_of(store, stream) for stream in related if store.query(stored, [stream] * 3)}
    owner = app or here.get(streams[0]) or here.get(tournament or "", SERVER)
    if foreign := sorted(stream for stream, its_owner in here.items() if its_owner != owner):
        # An application learns nothing of the other log: not whether it is the same, is further on, or was deleted.
        raise Conflict(
            "this file has an id that you cannot use here; a game's text record is imported under a new one"
            if app
            else f"{foreign[0]} has another owner than the rest of this tournament; purge it first"
        )
    if app and any(owner_of(store, box) not in (SERVER, app) for box in boxes):
        raise Conflict("this file names a box that you cannot use here")
    for stream in filter(None, [tournament, *streams]):
        check_not_deleted(store, stream)
    return owner
