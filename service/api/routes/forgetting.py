"""Forgetting a member."""

from asyncio import to_thread
from typing import Annotated

from litestar import Response, Router, delete
from litestar.params import FromPath, QueryParameter

from tablescribe.club import forgetting
from tablescribe.club.forgetting import Forgetting
from tablescribe.events.entry import now
from tablescribe.service.api.answers import respond
from tablescribe.service.api.dependencies import WriteAccess
from tablescribe.service.api.parameters import DryRun
from tablescribe.service.auth.ownership import as_admin
from tablescribe.service.auth.sign_in import owner_only
from tablescribe.service.storage.write_loop import Answer, Decision


@delete("/members/{id:str}", status_code=200)
async def forget_member(
    writer: WriteAccess,
    id: FromPath[str],
    dry_run: DryRun = False,
    keep: Annotated[list[str] | None, QueryParameter(description="The id of one of `texts` that is to stay.")] = None,
    erase: Annotated[list[str] | None, QueryParameter(description="The id of one of `others` that is to go.")] = None,
) -> Response[Forgetting]:
    """Erase a person from every game and tournament, with the texts about them, for good. Takes the admin key."""
    ledger, changed = writer.ledger, set[str]()
    if dry_run:
        return Response(await to_thread(forgetting.preview, ledger.store, id, writer.grant.app))

    async def decide() -> Decision[Forgetting]:
        done, write = await to_thread(
            forgetting.forget, ledger.store, id, as_admin(writer.grant), now(), keep or (), erase or ()
        )
        changed.update(write.labels)
        return Decision(Answer(done, 200), write)

    answer = await writer.create(decide)
    ledger.drop(changed)
    return respond(answer)


router = Router("/", tags=["members"], guards=[owner_only], route_handlers=[forget_member])
