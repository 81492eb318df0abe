"""Deleting games and tournaments, restoring them, and purging them."""

import re
from asyncio import to_thread
from typing import Annotated

from litestar import Response, Router, delete, get, post
from litestar.params import FromPath, QueryParameter
from msgspec import Struct

from tablescribe.club import deleting
from tablescribe.club.deleting import HiddenLog
from tablescribe.events.entry import now
from tablescribe.events.stores import log
from tablescribe.events.stores.deletions import DeletionState
from tablescribe.events.stores.log import Store
from tablescribe.events.types.record import GAME_ID
from tablescribe.events.types.tournament import TOURNAMENT_ID
from tablescribe.inputs.decoding import clipped
from tablescribe.inputs.errors import Missing
from tablescribe.service.api.answers import respond
from tablescribe.service.api.dependencies import CallerAccess, WriteAccess
from tablescribe.service.auth.sign_in import owner_only
from tablescribe.service.storage.write_loop import Answer, Decision
from tablescribe.service.storage.writer import Writer

Purge = Annotated[bool, QueryParameter(description="Destroy it for good. It answers 410 from then on.")]
_IDS = {"game": GAME_ID, "tournament": TOURNAMENT_ID}


class Deletion(Struct, frozen=True):
    """What has become of a game or a tournament."""

    id: str
    state: DeletionState


class HiddenList(Struct, frozen=True):
    deleted: list[HiddenLog]


def _logs(store: Store, kind: str, id_: str) -> list[str]:
    """The log is not loaded, so that even one that cannot be read can be deleted."""
    if valid := re.fullmatch(_IDS[kind], id_):
        log.check_not_deleted(store, id_, hidden=True)
    if not (valid and log.length(store, id_)):
        raise Missing(f"there is no {kind} '{clipped(id_)}'")
    deleting.check_alone(store, id_)
    return deleting.logs_of(store, id_)


async def _change(writer: Writer, kind: str, id_: str, state: DeletionState) -> Response[Deletion]:
    ledger, logs = writer.ledger, list[str]()

    async def decide() -> Decision[Deletion]:
        logs[:] = await to_thread(_logs, ledger.store, kind, id_)
        return Decision(Answer(Deletion(id_, state), 200), deleting.change(id_, state, now()))

    answer = await writer.create(decide)
    ledger.drop(logs)
    ledger.bells.ring(logs)
    ledger.wake_bots()
    return respond(answer)


@delete("/games/{id:str}", status_code=200, tags=["games"])
async def delete_game(writer: WriteAccess, id: FromPath[str], purge: Purge = False) -> Response[Deletion]:
    """Hide a game from every list, table and export, or purge it. Takes the admin key.

    Its bots stop, and its box stops offering the faces that only this game showed. A purge also destroys its pack, if
    no other game uses that, and its forks take over the names that they had borrowed.
    """
    return await _change(writer, "game", id, "purged" if purge else "deleted")


@post("/games/{id:str}/restore", status_code=200, tags=["games"])
async def restore_game(writer: WriteAccess, id: FromPath[str]) -> Response[Deletion]:
    """Bring a deleted game back as it was. Takes the admin key."""
    return await _change(writer, "game", id, "restored")


@delete("/tournaments/{id:str}", status_code=200, tags=["tournaments"])
async def delete_tournament(writer: WriteAccess, id: FromPath[str], purge: Purge = False) -> Response[Deletion]:
    """Hide a tournament with all its games, or purge them. Takes the admin key."""
    return await _change(writer, "tournament", id, "purged" if purge else "deleted")


@post("/tournaments/{id:str}/restore", status_code=200, tags=["tournaments"])
async def restore_tournament(writer: WriteAccess, id: FromPath[str]) -> Response[Deletion]:
    """Bring a deleted tournament back, with all its games. Takes the admin key."""
    return await _change(writer, "tournament", id, "restored")


@get("/deleted", tags=["games"])
async def list_deleted(caller: CallerAccess) -> HiddenList:
    """List the last 1,000 games and tournaments that were deleted and can be restored. Takes the admin key."""
    assert caller.grant
    return HiddenList(await to_thread(deleting.hidden_logs, caller.ledger.store, caller.grant.app))


router = Router(
    "/",
    guards=[owner_only],
    route_handlers=[delete_game, restore_game, delete_tournament, restore_tournament, list_deleted],
)
