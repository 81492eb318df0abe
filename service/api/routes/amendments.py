"""Correcting a move in the middle of a game."""

from typing import Annotated, cast

from litestar import Response, Router, post
from litestar.params import FromPath, JSONBody
from msgspec import UNSET, Meta, Struct

from tablescribe.commands.amendments import Amendment, amend, preview
from tablescribe.commands.draft import Draft
from tablescribe.games.kit.notation.move_text import write_move
from tablescribe.games.kit.stories.teller import as_made
from tablescribe.inputs.limits import Reason, Seq
from tablescribe.projections.changes import Change
from tablescribe.projections.state import State, state_of
from tablescribe.replays.frames import teller_of, told_changes
from tablescribe.service.api.answers import Receipt, receipted, respond
from tablescribe.service.api.bodies import Correction, ExpectedHash, Person
from tablescribe.service.api.dependencies import WriteAccess
from tablescribe.service.api.included import Include, respond_including
from tablescribe.service.api.parameters import DryRun
from tablescribe.service.api.schema.documenting import also, notes
from tablescribe.service.storage.write_loop import Answer


class NewAmendment(Correction, frozen=True, kw_only=True):
    """One edit, or several as `edits`."""

    reason: Reason
    person: Person = None
    expected_version: Annotated[
        Seq | None, Meta(description="The version that you saw. It is 409 if the moves in force have changed since.")
    ] = None
    expected_hash: ExpectedHash = UNSET


class Rejudged(Struct, frozen=True):
    """A move as it would be after the amendment."""

    replaces: Annotated[int | None, Meta(description="The seq that it has now, unless it is new.")]
    text: Annotated[str, Meta(description="The move in the notation.")]
    story: Annotated[str, Meta(description="What would happen, in words.")]


class Preview(Struct, frozen=True, omit_defaults=True):
    complete: Annotated[
        bool, Meta(description="False where a sealed game's preview stops at the first card that nobody has seen.")
    ]
    moves: list[Rejudged]
    state: Annotated[
        State | None, Meta(description="The game as the amendment would leave it, if the preview is complete.")
    ]
    changes: Annotated[
        list[Change], Meta(description="If it is complete: each move that changes, as it is and would become.")
    ] = []


@post(
    "/games/{id:str}/amendments",
    responses=also(201, Receipt, "Created") | also(200, Preview, "A dry run's preview."),
    opt=notes(example={"replace": 2, "text": "ana end", "reason": "mistyped"}),
)
async def amend_game(
    writer: WriteAccess,
    id: FromPath[str],
    data: JSONBody[NewAmendment],
    dry_run: DryRun = False,
    include: Include = None,
) -> Response[Receipt | Preview]:
    """Correct a move, and judge every later one again. Takes the scribe; in a sealed game, a judge."""

    def amendment(draft: Draft) -> Amendment:
        return Amendment(data.read_edits(draft), data.reason)

    def previewed(draft: Draft) -> Answer[Receipt | Preview]:
        return Answer(_preview(draft, amendment(draft)), 200)

    if dry_run:
        return respond(await writer.change_game(id, previewed, data, dry_run=True))
    answer = await writer.change_game(id, receipted(lambda draft: amend(draft, amendment(draft))), data)
    return cast(Response[Receipt | Preview], await respond_including(include, writer, id, answer, Receipt))


def _preview(draft: Draft, amendment: Amendment) -> Preview:
    history, (judged, complete) = draft.history, preview(draft, amendment)
    teller, moves = teller_of(history, draft.names), []
    for one in judged:
        story = teller.story(as_made(one.outcome.move, one.outcome.events))
        moves.append(Rejudged(one.replaces, write_move(one.outcome.move), story))
    if not complete:
        return Preview(False, moves, None)
    amend(draft, amendment)
    return Preview(True, moves, state_of(history), told_changes(history, draft.entries[0], teller))


router = Router("/", tags=["table"], route_handlers=[amend_game])
