"""Applications: the programs that have a key of their own. The database holds only each key's generation."""

import re
import secrets
from functools import partial
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import astuple, replace

from tablescribe.events.entry import APP_ID, APP_PREFIX, AppId
from tablescribe.events.stores.log import Sql, Statement, Store, Write
from tablescribe.inputs.decoding import clipped
from tablescribe.inputs.errors import Conflict, Malformed, Missing
from tablescribe.inputs.text import is_blank

# A write on this topic has ended a key, so every node has all its streams check their callers again.
KEY_ENDED = "key-ended"

AppName = Annotated[str, Meta(min_length=1, max_length=200, pattern=r"^[^\x00]*\Z")]
Time = Annotated[str, Meta(pattern=r"^[0-9TZ:.-]{1,40}\Z")]


class App(Struct, frozen=True, forbid_unknown_fields=True):
    """`generation` counts its keys. One that is `revoked` has none that works."""

    id: AppId
    created: Time
    name: AppName
    generation: Annotated[int, Meta(ge=0, le=999_999)] = 0
    revoked: Time | None = None


def find_app(store: Store | Sql, id_: str) -> App | None:
    rows = store.query("select * from apps where id = ?", (id_,)) if re.fullmatch(APP_ID, id_) else []
    return App(*rows[0]) if rows else None


def app_with_id(store: Store, id_: str) -> App:
    if app := find_app(store, id_):
        return app
    raise Missing(f"there is no application '{clipped(id_)}'")


def all_apps(store: Store | Sql) -> list[App]:
    return [App(*row) for row in store.query("select * from apps order by created desc, id")]


def new_app(name: str, time: str) -> tuple[App, Write]:
    if is_blank(name):
        raise Malformed("name: an application needs a name", field="name")
    app = App(APP_PREFIX + secrets.token_hex(8), time, name.strip())
    return app, Write(statements=[inserting(app)])


def inserting(app: App) -> Statement:
    return "insert into apps values (?, ?, ?, ?, ?)", astuple(app)


def replace_key(app: App) -> tuple[App, Write]:
    """One that was revoked works again, with the new key alone."""
    return changing(app, replace(app, generation=app.generation + 1, revoked=None))


def revoke(app: App, time: str) -> tuple[App, Write]:
    return changing(app, replace(app, revoked=app.revoked or time))


def changing(read: App, changed: App) -> tuple[App, Write]:
    return changed, Write(afterwards=[partial(_save, read, changed)], topics={KEY_ENDED})


def _save(read: App, changed: App, sql: Sql) -> None:
    if find_app(sql, read.id) != read:
        raise Conflict("the application is not as it was read")
    sql.run("update apps set generation = ?, revoked = ? where id = ?", (changed.generation, changed.revoked, read.id))
