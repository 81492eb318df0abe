"""Restoring a backup into the database of a running server."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from tablescribe.events.stores import copying, log
from tablescribe.events.stores.log import Sql, Store
from tablescribe.events.stores.sqlite import SqliteStore
from tablescribe.events.types.tournament import TOURNAMENT_PREFIX
from tablescribe.inputs.errors import Conflict, Malformed, Unavailable
from tablescribe.projections.stored import search_index
from tablescribe.service.auth import key_note

_SQLITE_OPENING = b"SQLite format 3\0"


class Restored(Struct, frozen=True):
    """What the server has now, not counting what is deleted."""

    games: int
    tournaments: int
    same_key: Annotated[
        bool,
        Meta(description="The backup was served under this admin key, or none. If not, its links do not work here."),
    ]


def check_empty(store: Store) -> None:
    if held := copying.contents(store):
        raise Conflict(f"this server already has {held}; a backup is restored only into an empty one")


def restore(store: Store, file: Path, admin_key: str) -> Restored:
    """All of it or nothing. The file is migrated in place if an earlier release wrote it."""
    with closing(_opened_backup(file)) as backup:
        same_key = not key_note.is_a_change(backup, admin_key)

        def keep_our_key(sql: Sql) -> None:
            # With the backup's note, this server would refuse its own key at the next start.
            log.set_label(sql, key_note.STREAM, key_note.NAME, key_note.public_half(admin_key))

        copying.copy(backup, store, finish=keep_our_key)
    logs = log.streams(store)
    tournaments = sum(stream.startswith(TOURNAMENT_PREFIX) for stream in logs)
    return Restored(len(logs) - tournaments, tournaments, same_key)


def _opened_backup(file: Path) -> SqliteStore:
    with file.open("rb") as opened:
        if opened.read(len(_SQLITE_OPENING)) != _SQLITE_OPENING:
            raise Malformed("this file is not a backup; send the .db file that was downloaded, as the body itself")
    backup = None
    try:
        backup = SqliteStore(file)
        if backup.query("pragma integrity_check(1)") != [("ok",)]:
            raise Unavailable("it is damaged or incomplete")
        search_index.catch_up(backup)
    except Unavailable as problem:
        if backup:
            backup.close()
        raise Malformed(f"this backup cannot be read: {problem.message.replace(str(file), file.name)}") from None
    return backup
