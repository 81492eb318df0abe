"""The applications, and who owns what, in a database's export."""

import re
from collections.abc import Collection
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from tablescribe.club import apps
from tablescribe.club.apps import App
from tablescribe.events.stores import owners
from tablescribe.events.stores.log import Store, Write
from tablescribe.inputs.decoding import clipped, read_json
from tablescribe.inputs.errors import Conflict, Malformed
from tablescribe.inputs.limits import ExternalId

# What an export's file is called, and what an import says that it has stored.
OWNERS = "owners"
_ERASED = "select stream from purged union all select id from members where name = ''"


class Owned(Struct, frozen=True, forbid_unknown_fields=True):
    id: Annotated[str, Meta(pattern=rf"^{owners.THING_ID}\Z")]
    app: str
    kind: owners.Thing
    external_id: ExternalId | None


class OwnersBackup(Struct, frozen=True, forbid_unknown_fields=True):
    apps: list[App]
    owned: list[Owned]


def is_owners_backup(opening: bytes) -> bool:
    return bool(re.match(rb'\s*{\s*"apps"', opening))


def write_owners_backup(store: Store, exported: Collection[str]) -> bytes | None:
    """With the owners of the members, and of what else was `exported`. None if there is nothing to say."""
    with store.snapshot() as sql:
        rows = [Owned(*row) for row in sql.query("select * from owners order by id")]
        backup = OwnersBackup(apps.all_apps(sql), [one for one in rows if one.kind == "member" or one.id in exported])
    return msgspec.json.format(msgspec.json.encode(backup)) + b"\n" if backup.apps or backup.owned else None


def restoring_owners(store: Store, data: bytes) -> tuple[str, Write | None]:
    """What the store lacks of a backup. A key that has ended in either stays ended, and what is erased stays so."""
    backup: OwnersBackup = read_json(data, OwnersBackup)
    _check(backup)
    write = Write()
    for saved in backup.apps:
        if not (held := apps.find_app(store, saved.id)):
            write.statements.append(apps.inserting(saved))
        elif (saved.generation, bool(saved.revoked)) > (held.generation, bool(held.revoked)):
            write.merge(apps.changing(held, saved)[1])
    here, erased = ({id_ for (id_,) in store.query(sql)} for sql in ("select id from owners", _ERASED))
    for index, one in enumerate(backup.owned):
        if one.id in here:
            continue
        external_id = None if one.id in erased else one.external_id
        if external_id and (holder := owners.find(store, one.app, one.kind, external_id)):
            raise Conflict(f"owned[{index}]: the {one.kind} {holder} has the external id of {one.id} here")
        write.statements.append(owners.inserting(one.id, one.app, one.kind, external_id))
    return OWNERS, write if write.statements or write.afterwards else None


def _check(backup: OwnersBackup) -> None:
    known = {app.id for app in backup.apps}
    if len(known) < len(backup.apps):
        raise Malformed("apps: an id is there twice")
    seen = set[object]()
    for index, one in enumerate(backup.owned):
        if one.app != owners.SERVER and one.app not in known:
            raise Malformed(f"owned[{index}]: this file has no application '{clipped(one.app)}'")
        marks = {one.id, (one.app, one.kind, one.external_id) if one.external_id else one.id}
        if marks & seen:
            raise Malformed(f"owned[{index}]: its id or its external id is there twice")
        seen |= marks
