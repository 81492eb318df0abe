"""An application's standing: whether its key still works, and over what it has the admin's powers."""

from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from tablescribe.club import apps
from tablescribe.events.entry import Author, Entry
from tablescribe.events.stores import owners
from tablescribe.events.stores.log import Store
from tablescribe.events.types.record import TokenReplaced
from tablescribe.inputs.errors import Forbidden, Unauthorized
from tablescribe.service.auth.tokens import ADMIN, Grant

S = TypeVar("S", bound=Struct)


def check_key(store: Store, grant: Grant) -> None:
    """For an application's grant. The store is asked each time, so that no node lags behind a revocation."""
    app = apps.find_app(store, grant.scope)
    if not app:
        raise Unauthorized("this token is not valid here")
    if app.revoked or app.generation != grant.generation:
        raise Unauthorized(f"this application's key has been {'revoked' if app.revoked else 'replaced'}")


def check_official_link(store: Store, grant: Grant, newest_first: Iterable[Entry[Any, Any]]) -> None:
    """Refuse a judge's or organiser's link that a revoked application may hold. The entries are of the link's log."""
    app = apps.find_app(store, owners.owner_of(store, grant.scope))
    if app and (revoked := app.revoked):
        since = takewhile(lambda entry: entry.time > revoked, newest_first)
        if not any(entry.seq == 1 or TokenReplaced(grant.holder) in entry.events for entry in since):
            raise Unauthorized("this link is from an application that has been revoked; ask the admin to replace it")


def administers(store: Store, grant: Grant | None, id_: str) -> bool:
    """Whether the caller has the admin's powers over a game, tournament, member or box."""
    if grant and grant.app:
        check_key(store, grant)
        return owners.owner_of(store, id_) == grant.app
    return grant is ADMIN


def as_admin(grant: Grant, person: str | None = None) -> Author:
    """The author of what the admin, or an application in its place, writes."""
    return Author("admin", person=person, app=grant.app)


def owner_for(store: Store, grant: Grant) -> str:
    """The owner that a caller acts for. A link acts for the owner of its game, tournament or member."""
    return grant.app or owners.owner_of(store, grant.scope)


def owner_asked(grant: Grant | None, app: str | None, external_id: str | None = None) -> str | None:
    """The one owner that a list's `app` and `external_id` keep it to, if they do."""
    if not (app or external_id):
        return None
    if grant is ADMIN:
        return app if app and app != "server" else owners.SERVER
    if grant and grant.app and app in (None, grant.app):
        return grant.app
    field = "app" if app else "external_id"
    raise (Forbidden if grant else Unauthorized)(f"{field}: that takes the admin key, or the application's own")


def narrowing(
    store: Store, grant: Grant | None, kind: owners.Thing, app: str | None, external_id: str | None
) -> tuple[str | None, str | None]:
    """The one owner and the one id that a list is kept to, if it is. An id that is empty matches nothing."""
    owner = owner_asked(grant, app, external_id)
    if owner is None or not external_id:
        return owner, None
    return owner, owners.find(store, owner, kind, external_id) or ""


def with_owners(store: Store, grant: Grant | None, things: Sequence[S]) -> list[S]:
    """Fill in `app`, and `external_id` where there is one, of those things that the caller administers."""
    if not (grant is ADMIN or (grant and grant.app)):
        return list(things)
    ids = [getattr(thing, "id") for thing in things]  # noqa: B009
    found, filled = owners.ownerships(store, ids), []
    for id_, thing in zip(ids, things, strict=True):
        if (own := found.get(id_)) and grant.app in (None, own.app):
            named = {"external_id": own.external_id} if own.external_id else {}
            thing = replace(thing, app=own.app or None, **named)
        filled.append(thing)
    return filled
