"""Where a game was won and lost."""

from typing import Annotated, cast

from litestar import Response, Router, get
from msgspec import Meta, Struct

from tablescribe.inputs.errors import Forbidden, Missing
from tablescribe.projections.identity import present
from tablescribe.replays.analysis.in_words import ToldAnalysis
from tablescribe.replays.analysis.retries import Retry, costly_move, retry_of
from tablescribe.service.api.dependencies import GameAccess
from tablescribe.service.api.parameters import Number
from tablescribe.service.api.requests import ApiRequest
from tablescribe.service.auth.fair_play import check_analysis
from tablescribe.service.runtime.services import services_in
from tablescribe.service.storage import lookups


class AnalysisStatus(Struct, frozen=True):
    refusal: Annotated[str | None, Meta(description="Why the caller would be refused the analysis now, if so.")]
    done: Annotated[float, Meta(description="How much of it this node has worked out, from 0 to 1.")]


@get("/analysis")
async def get_analysis(request: ApiRequest, game: GameAccess) -> Response[ToldAnalysis]:
    """Estimate the winning chances after each move, what each choice cost and what luck gave.

    The first request can take some seconds. While the game is in play, it takes a judge.
    """
    await check_analysis(game.ledger, game.history, game.access.by)
    names = await lookups.seat_names(game.ledger, game.history)
    # It is the JSON of one, sent as its worker encoded it.
    return Response(cast(ToldAnalysis, await services_in(request.app.state).analyses.of(game.history, names)))


@get("/analysis/status")
async def get_analysis_status(request: ApiRequest, game: GameAccess) -> AnalysisStatus:
    """Say whether the caller can have the analysis, and how far it is. This neither starts it nor waits for it."""
    try:
        await check_analysis(game.ledger, game.history, game.access.by)
    except (Forbidden, Missing) as refusal:
        return AnalysisStatus(refusal.message, 0)
    names = await lookups.seat_names(game.ledger, game.history)
    return AnalysisStatus(None, services_in(request.app.state).analyses.progress(game.history, names))


@get("/analysis/retries/{seq:str}")
async def get_retry(request: ApiRequest, game: GameAccess, seq: Number) -> Retry:
    """Set up a `costly` move to be tried again: the steps of its player's moves, and which are good enough.

    It is for whoever may have the analysis, and stores nothing.
    """
    await check_analysis(game.ledger, game.history, game.access.by)
    services, names = services_in(request.app.state), await lookups.seat_names(game.ledger, game.history)
    move = costly_move(await services.analyses.of(game.history, names), present(game.history, seq))
    return await services.workers.json(retry_of, game.history, names, move)


router = Router("/games/{id:str}", tags=["records"], route_handlers=[get_analysis, get_analysis_status, get_retry])
