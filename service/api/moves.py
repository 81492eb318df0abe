"""Playing a game: its state, its legal moves, moving, undo and redo."""

from collections.abc import Callable
from typing import Annotated

from msgspec import Meta, Struct

from tablescribe.commands import undo as undoing
from tablescribe.commands.draft import Draft
from tablescribe.commands.moves import keep_up, play, sent_move, try_move
from tablescribe.commands.peeks import Deal, deal_of, peek
from tablescribe.events.errors import Forbidden, Malformed, Missing
from tablescribe.events.limits import Name, Prose, Seq
from tablescribe.games.kit.notation import write_move
from tablescribe.games.kit.referee import legal_moves
from tablescribe.games.kit.scribe import Written
from tablescribe.projections.history import History
from tablescribe.projections.state import State, state_of
from tablescribe.service.calls import AnyCall, Call, Reply, Routes, Shape
from tablescribe.service.shapes import AnyAction, MoveText, Receipt, Signed
from tablescribe.service.storage.write_loop import change_game, plain, receipt, try_at_once

routes = Routes("play")


class At(Shape, frozen=True):
    at: Annotated[Seq, Meta(description="A version: the game as it stood then, even if undone since.")] | None = None


class LegalAction(Struct, frozen=True):
    seat: str | None
    action: AnyAction
    text: str


class LegalActions(Struct, frozen=True):
    version: int
    actions: list[LegalAction]


class NewMove(Signed, frozen=True):
    """A move as `seat` and `action`, or as `text`. `show` and `roll` have no seat. `stood`: illegal, but it stood."""

    seat: Name | None = None
    action: AnyAction = None
    text: MoveText | None = None
    stood: bool = False


class DryRun(Shape, frozen=True):
    dry_run: Annotated[bool, Meta(description="Only judge the move, up to its first request for chance.")] = False


class HeadChange(Signed, frozen=True):
    """`to` is the seq of the last move to keep in force."""

    to: Seq | None = None
    reason: Prose = ""


class Pending(Receipt, frozen=True):
    """`request` is the seq to answer, and `awaiting` the seats that have yet to."""

    request: int
    awaiting: tuple[str, ...]


class Consent(Signed, frozen=True):
    """`seat` is needed only where an official answers for a player."""

    agree: bool
    seat: Name | None = None


class Reasoned(Signed, frozen=True):
    reason: Prose = ""


class Peek(Deal, frozen=True):
    version: int
    hash: str


async def game_at(call: AnyCall) -> History:
    history, _ = await call.game()
    if call.query.at is None or call.query.at == history.version:
        return history
    if call.query.at > history.version:
        raise Missing(f"at: the game has only reached version {history.version}", field="at", version=history.version)
    return history.at(call.query.at)


@routes.get("/v1/games/{id}/state", State, query=At)
async def get_state(call: Call[None, At]) -> Reply:
    """Get the state, now or at any version."""
    return Reply(state_of(await game_at(call)))


@routes.get("/v1/games/{id}/legal-actions", LegalActions, query=At)
async def list_legal_actions(call: Call[None, At]) -> Reply:
    """List the moves that can be made. Each can be posted as it is, and they suffice to finish any game."""
    history = await game_at(call)
    actions = [LegalAction(move.seat or None, move.action, write_move(move)) for move in legal_moves(history.position)]
    return Reply(LegalActions(history.version, actions))


@routes.post(
    "/v1/games/{id}/actions",
    {201: Receipt, 200: Receipt},
    body=NewMove,
    query=DryRun,
    example={"seat": "ana", "action": {"type": "end"}, "expected_version": 1},
)
async def append_action(call: Call[NewMove, DryRun]) -> Reply:
    """Make a move. Answers 200 and stores nothing for a dry run, or for a scribe's needless `end`."""
    body = call.body

    def read(draft: Draft) -> tuple[Written, bool]:
        history, role = draft.history, draft.by.role
        # A seat must not end another's turn. The admin key is a scribe at a table, or when it types.
        lenient = role != "seat" and (role != "admin" or history.opened.mode == "table" or body.action is None)
        return sent_move(history, body.seat, body.action, body.text, body.stood), lenient

    def as_it_is(draft: Draft) -> None:
        written, lenient = read(draft)
        play(draft, written.move, lenient=lenient, stood=written.stood)

    if call.query.dry_run:
        call.key = None
    elif reply := await try_at_once(call, as_it_is):
        return reply

    def command(draft: Draft) -> Reply | None:
        history, (written, lenient) = draft.history, read(draft)
        if not call.query.dry_run:
            keep_up(draft, written, lenient=lenient)
            return None
        if history.dealer:
            events = [event for one in try_move(draft, written, lenient=lenient, dry=True) for event in one.events]
        else:
            keep_up(scratch := Draft(history, draft.by, draft.time), written, lenient=lenient)
            events = receipt(scratch).events
        return Reply(Receipt(history.version, history.hash, events))

    return await change_game(call, command)


@routes.post("/v1/games/{id}/undo", {201: Receipt, 202: Pending}, body=HeadChange, example={"reason": "wrong pile"})
async def undo(call: Call[HeadChange, None]) -> Reply:
    """Take back one player's move with its shows and rolls, or all after `to`. Answers 202 if consent is awaited."""
    return await _by_consent(call, lambda draft: undoing.undo(draft, call.body.to, call.body.reason))


@routes.post("/v1/games/{id}/redo", {201: Receipt, 202: Pending}, body=HeadChange, example={})
async def redo(call: Call[HeadChange, None]) -> Reply:
    """Restore what was undone, with the authority that the undo took. Answers 202 if consent is awaited."""
    return await _by_consent(call, lambda draft: undoing.redo(draft, call.body.to, call.body.reason))


@routes.post("/v1/games/{id}/undo-requests/{seq}", {201: Receipt, 202: Pending}, body=Consent, example={"agree": True})
async def answer_undo_request(call: Call[Consent, None]) -> Reply:
    """Agree to an undo or redo, or refuse it. Answers 202 while other seats have yet to agree."""

    def command(draft: Draft) -> None:
        by, seat = draft.by, call.body.seat or draft.by.seat
        if by.role == "scribe" or (by.seat and seat != by.seat):
            raise Forbidden("consent is given by each seat itself, or entered for it by a judge")
        if not seat:
            raise Malformed("seat: say for which seat you answer", field="seat")
        undoing.answer(draft, number_in(call, "seq"), seat, call.body.agree)

    return await _by_consent(call, command)


def number_in(call: AnyCall, name: str) -> int:
    word = call.path[name]
    if not (word.isascii() and word.isdigit() and len(word) < 8):
        raise Malformed(f"{name}: must be a whole number", field=name)
    return int(word)


async def _by_consent(call: AnyCall, change: Callable[[Draft], None]) -> Reply:
    def command(draft: Draft) -> Reply | None:
        change(draft)
        if not (request := draft.history.line.request):
            return None
        written = receipt(draft)
        return Reply(Pending(written.version, written.hash, written.events, request.seq, request.awaiting), 202)

    return await change_game(call, command)


@routes.post("/v1/games/{id}/peeks", {201: Peek}, body=Reasoned, example={"reason": "checking a claim of a misdeal"})
async def peek_at_deal(call: Call[Reasoned, None]) -> Reply:
    """Look at a sealed deal. Takes a judge, and is an entry that all can see."""
    written = plain(await change_game(call, lambda draft: peek(draft, call.body.reason)))
    deal = deal_of((await call.game())[0].at(written["version"]))
    return Reply(Peek(deal.seed, deal.salt, deal.orders, written["version"], written["hash"]), 201)
