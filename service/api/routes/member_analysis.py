"""A member's accuracy over time, and their most frequent kinds of costly choice."""

import asyncio
from contextlib import suppress

from litestar import Router, get
from litestar.params import FromPath

from tablescribe.club.member_analysis import MemberAnalysis, UnanalysedGame, latest_games, summed_up
from tablescribe.inputs.errors import Problem, Unauthorized, Unavailable
from tablescribe.replays.analysis.reviews import Review
from tablescribe.service.api.dependencies import Caller, CallerAccess
from tablescribe.service.api.requests import ApiRequest
from tablescribe.service.auth.fair_play import check_analysis
from tablescribe.service.auth.member_access import enter_member
from tablescribe.service.auth.sign_in import signed_in
from tablescribe.service.runtime.services import Services, services_in
from tablescribe.service.storage import lookups

SECONDS_OF_WAITING = 1


@get("/members/{id:str}/analysis", guards=[signed_in])
async def get_member_analysis(request: ApiRequest, caller: CallerAccess, id: FromPath[str]) -> MemberAnalysis:
    """Get a member's accuracy and costly choices in their 20 latest finished games.

    Each request works for about a second, and gives what is known by then: ask again until `pending` is 0.
    Takes the admin key, or their own link.
    """
    member = await enter_member(caller.ledger, id, caller.grant)
    games = await asyncio.to_thread(latest_games, caller.ledger.store, member.id)
    services, until = services_in(request.app.state), asyncio.get_running_loop().time() + SECONDS_OF_WAITING
    reviewed, left_out = [], []
    for game, seat in games:
        try:
            if reviews := await _reviews(caller, services, game.id, until):
                reviewed.append((game, seat, reviews[seat]))
        except (Unauthorized, Unavailable):
            raise
        except Problem as problem:
            left_out.append(UnanalysedGame(game.id, problem.message))
    return summed_up(reviewed, left_out, len(games) - len(reviewed) - len(left_out))


async def _reviews(caller: Caller, services: Services, id_: str, until: float) -> dict[str, Review] | None:
    """None if they are not ready in time. The caller gets no more than the game's own analysis would give them."""
    game = await caller.game(id_)
    await check_analysis(game.ledger, game.history, game.access.by)
    names = await lookups.seat_names(game.ledger, game.history)
    with suppress(TimeoutError):
        async with asyncio.timeout_at(until):
            return await services.reviews.of(services.analyses, game.history, names)
    return None


router = Router("/", tags=["members"], route_handlers=[get_member_analysis])
