"""A round's clock: reading it, and a judge's hand on it."""

from typing import Annotated, Literal

from litestar import Response, Router, get, post
from litestar.params import FromPath, JSONBody
from msgspec import Meta

from tablescribe.events.entry import now
from tablescribe.events.types.tournament import MOST_MINUTES
from tablescribe.inputs.errors import Malformed
from tablescribe.projections.tournaments.clock import NO_CLOCK, Clock, clock_of, clock_of_game
from tablescribe.service.api.answers import respond
from tablescribe.service.api.bodies import Shape
from tablescribe.service.api.dependencies import GameAccess, TournamentAccess, WriteAccess
from tablescribe.service.api.parameters import Number
from tablescribe.service.api.schema.documenting import also, notes
from tablescribe.service.auth.access import require_official
from tablescribe.service.auth.sign_in import signed_in
from tablescribe.service.storage.write_loop import Answer
from tablescribe.tournaments import clock
from tablescribe.tournaments.draft import TournamentDraft
from tablescribe.tournaments.rounds import round_at


class ClockChange(Shape, frozen=True):
    action: Literal["start", "pause", "reset", "extend"]
    minutes: Annotated[
        Annotated[int, Meta(ge=-MOST_MINUTES, le=MOST_MINUTES)] | None,
        Meta(description="To `extend` by. Below 0, it takes time back."),
    ] = None
    table: Annotated[
        Annotated[int, Meta(ge=1, le=9999)] | None, Meta(description="The table to `extend`; by default, all.")
    ] = None


@post(
    "/tournaments/{id:str}/rounds/{n:str}/clock",
    responses=also(200, Clock, "It was running, paused or reset already."),
    opt=notes(example={"action": "extend", "minutes": 5}),
)
async def change_clock(
    writer: WriteAccess, id: FromPath[str], n: Number, data: JSONBody[ClockChange]
) -> Response[Clock]:
    """Start, pause or reset a round's clock, or give more time. Takes the organiser or a judge."""

    async def command(draft: TournamentDraft) -> Answer[Clock]:
        one, version = round_at(draft.tournament, n), draft.tournament.version
        if data.action == "extend":
            if not data.minutes:
                raise Malformed("minutes: say how many to add, or to take back", field="minutes")
            clock.extend(draft, one, data.minutes, data.table)
        elif data.minutes is not None or data.table is not None:
            raise Malformed("action: `minutes` and `table` go only with `extend`", field="action")
        elif data.action == "reset":
            clock.reset(draft, one)
        else:
            clock.set_running(draft, one, data.action == "start")
        return Answer(clock_of(draft.tournament, one, draft.time), 201 if draft.tournament.version > version else 200)

    return respond(await writer.change_tournament(id, command, require_official))


@get("/tournaments/{id:str}/clock", guards=[signed_in])
async def get_tournament_clock(tournament: TournamentAccess) -> Clock:
    """Get the latest round's clock."""
    held = tournament.log
    return clock_of(held, held.rounds[-1], now()) if held.rounds else NO_CLOCK


@get("/games/{id:str}/clock")
async def get_game_clock(game: GameAccess) -> Clock:
    """Get the clock of a game's round. `seconds_left` includes its table's extra time."""
    opened = game.history.opened
    if not opened.seating:
        return NO_CLOCK
    return clock_of_game(await game.ledger.tournament(opened.seating.tournament), opened.game, now())


router = Router("/", tags=["tournaments"], route_handlers=[change_clock, get_tournament_clock, get_game_clock])
