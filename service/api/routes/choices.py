"""Every legal move, step by step."""

from asyncio import to_thread
from typing import Annotated

from litestar import Response, Router, get, post
from litestar.params import FromPath, JSONBody, QueryParameter
from msgspec import Meta

from tablescribe.commands.choices import choices_in_correction, choices_now
from tablescribe.commands.draft import Draft
from tablescribe.commands.edits import Edit
from tablescribe.inputs.errors import Malformed
from tablescribe.inputs.limits import EDITS, Seq
from tablescribe.service.api.answers import Choices, respond
from tablescribe.service.api.bodies import Correction, SentEdit, Shape
from tablescribe.service.api.dependencies import GameAccess, WriteAccess
from tablescribe.service.api.parameters import At
from tablescribe.service.api.schema.documenting import notes
from tablescribe.service.storage import lookups
from tablescribe.service.storage.write_loop import Answer

_BEGUN = "The move so far, in the notation. Without it, the first steps are given."
_LONGEST = 2000


class BegunCorrection(Shape, frozen=True):
    """One of `replace` and `insert_after` says where the move is to stand."""

    replace: Annotated[Seq | None, Meta(description="The seq of the move that it is to replace.")] = None
    insert_after: Annotated[
        Seq | None, Meta(description="The seq of the move that it is to follow, behind what `edits` insert there.")
    ] = None
    edits: Annotated[list[SentEdit], Meta(max_length=EDITS, description="The correction's edits so far.")] = []
    begun: Annotated[str, Meta(max_length=_LONGEST, description=_BEGUN)] = ""

    def place(self) -> Edit:
        targets = SentEdit(replace=self.replace, insert_after=self.insert_after).targets()
        if len(targets) != 1:
            raise Malformed("give one of `replace` and `insert_after`", field="replace")
        return Edit(*targets[0])


@get("/choices")
async def list_choices(
    game: GameAccess,
    begun: Annotated[str | None, QueryParameter(max_length=_LONGEST, description=_BEGUN)] = None,
    at: At = None,
) -> Choices:
    """List each way to take a move one step further. Every legal move can be reached, and no choice is a dead end.

    A seat's token gets only its own moves. `begun` may be typed in any letter case, with display names, without the
    seat, or with its last word unfinished. The list is empty if it leads nowhere. Free words, such as a team's name or
    a cut, are only suggested, and a legal move with other words comes back as the only choice. Fixes, withdrawals and
    conclusions are not listed.
    """
    history = await game.at(at)
    names = await lookups.seat_names(game.ledger, history)
    return Choices(history.version, await to_thread(choices_now, history, game.access.by, names, begun or ""))


@post("/choices", status_code=200, opt=notes(example={"insert_after": 1, "begun": "ana"}))
async def list_choices_in_correction(
    writer: WriteAccess, id: FromPath[str], data: JSONBody[BegunCorrection]
) -> Response[Choices]:
    """List the choices at an earlier move, after the edits so far. Takes whoever may amend, and stores nothing.

    In a sealed game the list is empty if the edits turn a card that nobody has seen.
    """

    def listed(draft: Draft) -> Answer[Choices]:
        edits = Correction(edits=data.edits).read_edits(draft) if data.edits else []
        return Answer(
            Choices(draft.history.version, choices_in_correction(draft, edits, data.place(), data.begun)), 200
        )

    return respond(await writer.change_game(id, listed, dry_run=True))


router = Router("/games/{id:str}", tags=["play"], route_handlers=[list_choices, list_choices_in_correction])
