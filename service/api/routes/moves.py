"""Playing a game: its state, its legal moves, moving, and a judge's look at the deal."""

from asyncio import to_thread
from typing import Annotated

from litestar import Response, Router, get, post
from litestar.params import FromPath, JSONBody
from msgspec import UNSET, Meta

from tablescribe.commands.authority import acts_as_scribe
from tablescribe.commands.draft import Draft
from tablescribe.commands.moves import enter_move, sent_move
from tablescribe.commands.peeks import Deal, deal_of, peek
from tablescribe.inputs.limits import Name
from tablescribe.projections.position import GamePosition, position_of
from tablescribe.projections.state import State, state_of
from tablescribe.service.api.answers import LegalActions, Receipt, legal_actions, receipted, respond_with
from tablescribe.service.api.bodies import AnyAction, Attributed, Label, MoveText, Reasoned, Stood
from tablescribe.service.api.dependencies import GameAccess, WriteAccess
from tablescribe.service.api.included import Include, respond_including
from tablescribe.service.api.parameters import At, DryRun
from tablescribe.service.api.schema.documenting import also, notes
from tablescribe.service.storage import lookups


class NewMove(Attributed, frozen=True):
    """A move as `seat` and `action`, or as `text`. `show` and `roll` have no seat, and a seat's own text needs none."""

    seat: Name | None = None
    action: AnyAction = None
    text: MoveText | None = None
    label: Label = UNSET
    stood: Stood = False


class Peek(Deal, frozen=True):
    version: Annotated[int, Meta(description="The seq of the entry that records this look.")]
    hash: Annotated[str, Meta(description="That entry's hash.")]


@get("/state")
async def get_state(game: GameAccess, at: At = None) -> State:
    """Get the state, now or at any version."""
    return state_of(await game.at(at))


@get("/position")
async def get_position(game: GameAccess, at: At = None) -> GamePosition:
    """Get the position in the game's own nouns, now or at any version. `ruleset` tells the type of its `board`."""
    return position_of(await game.at(at))


@get("/legal-actions")
async def list_legal_actions(game: GameAccess, at: At = None) -> LegalActions:
    """List the moves that can be made. Each can be posted as it is, and they suffice to finish any game."""
    history = await game.at(at)
    return legal_actions(history, await lookups.seat_names(game.ledger, history))


@post(
    "/actions",
    responses=also(200, Receipt, "Nothing was stored."),
    opt=notes(example={"seat": "ana", "action": {"type": "end"}, "expected_version": 1}),
)
async def append_action(
    writer: WriteAccess, id: FromPath[str], data: JSONBody[NewMove], dry_run: DryRun = False, include: Include = None
) -> Response[Receipt]:
    """Make a move. A dry run stops at the first card or die. A scribe's needless `end` stores nothing."""

    def command(draft: Draft) -> None:
        entered = sent_move(draft, data.seat, data.action, data.text, data.stood)
        enter_move(draft, entered, lenient=acts_as_scribe(draft, typed=data.action is None))

    answer = await writer.change_game(id, receipted(command), data, move=data, dry_run=dry_run)
    return await respond_including(include, writer, id, answer, Receipt)


@post("/peeks", opt=notes(example={"reason": "checking a claim of a misdeal"}))
async def peek_at_deal(writer: WriteAccess, id: FromPath[str], data: JSONBody[Reasoned]) -> Response[Peek]:
    """Look at a sealed deal. Takes a judge, and is an entry that all can see."""
    answer = await writer.change_game(id, receipted(lambda draft: peek(draft, data.reason)), data)
    look = answer.read(Receipt)
    deal = deal_of(await to_thread((await writer.ledger.history(id)).at, look.version))
    return respond_with(Peek(deal.seed, deal.salt, deal.orders, look.version, look.hash), answer)


router = Router(
    "/games/{id:str}",
    tags=["play"],
    route_handlers=[get_state, get_position, list_legal_actions, append_action, peek_at_deal],
)
