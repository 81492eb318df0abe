"""Applications: making, listing and revoking them, and replacing their keys."""

from typing import Annotated

from litestar import Response, Router, delete, get, post
from litestar.params import FromPath, JSONBody
from msgspec import Meta, Struct

from tablescribe.club import apps
from tablescribe.club.apps import App, AppName
from tablescribe.events.entry import now
from tablescribe.events.stores.log import Write
from tablescribe.service.api.answers import respond, respond_with
from tablescribe.service.api.bodies import Shape
from tablescribe.service.api.dependencies import CallerAccess, WriteAccess
from tablescribe.service.api.schema.documenting import notes
from tablescribe.service.auth.sign_in import admin_only
from tablescribe.service.auth.tokens import APP
from tablescribe.service.storage.write_loop import Answer, Decision
from tablescribe.service.storage.writer import Writer


class NewApp(Shape, frozen=True):
    name: AppName


class AppKey(Struct, frozen=True):
    id: str
    key: Annotated[str, Meta(description="Send it as a token. It cannot be fetched again, only replaced.")]


class AppSummary(Struct, frozen=True):
    """A program that has a key of its own."""

    id: str
    name: str
    created: Annotated[str, Meta(description="When it was made, in UTC.")]
    revoked: Annotated[str | None, Meta(description="When its key was revoked, if it has none now.")]


class AppList(Struct, frozen=True):
    apps: list[AppSummary]


class _Issued(Struct, frozen=True):
    """All that is kept of a key for a retry."""

    id: str
    generation: int


def _summary(app: App) -> AppSummary:
    return AppSummary(app.id, app.name, app.created, app.revoked)


def _issuing(app: App, write: Write) -> Decision[_Issued]:
    return Decision(Answer(_Issued(app.id, app.generation)), write)


def _with_key(writer: Writer, answer: Answer[_Issued]) -> Response[AppKey]:
    issued = answer.read(_Issued)
    return respond_with(AppKey(issued.id, writer.keys.token(issued.id, APP, issued.generation)), answer)


@post("/", opt=notes(example={"name": "Chat bot"}))
async def create_app(writer: WriteAccess, data: JSONBody[NewApp]) -> Response[AppKey]:
    """Make an application, whose key has the admin's powers over what it makes. Takes the admin key."""

    async def decide() -> Decision[_Issued]:
        return _issuing(*apps.new_app(data.name, now()))

    return _with_key(writer, await writer.create(decide))


@get("/")
async def list_apps(caller: CallerAccess) -> AppList:
    """List the applications, newest first, with those that are revoked. Takes the admin key."""
    return AppList(list(map(_summary, await caller.ledger.ask(apps.all_apps, caller.ledger.store))))


@post("/{id:str}/key")
async def replace_app_key(writer: WriteAccess, id: FromPath[str]) -> Response[AppKey]:
    """Give an application a new key, even if it was revoked; the old one stops working. Takes the admin key."""

    async def decide() -> Decision[_Issued]:
        return _issuing(*apps.replace_key(await writer.ledger.ask(apps.app_with_id, writer.ledger.store, id)))

    return _with_key(writer, await writer.create(decide))


@delete("/{id:str}", status_code=200)
async def revoke_app(writer: WriteAccess, id: FromPath[str]) -> Response[AppSummary]:
    """Revoke an application's key and its judges' and organisers' links. Players' links stay. Takes the admin key."""

    async def decide() -> Decision[AppSummary]:
        app, write = apps.revoke(await writer.ledger.ask(apps.app_with_id, writer.ledger.store, id), now())
        return Decision(Answer(_summary(app), 200), write)

    return respond(await writer.create(decide))


router = Router(
    "/apps",
    tags=["applications"],
    guards=[admin_only],
    route_handlers=[create_app, list_apps, replace_app_key, revoke_app],
)
