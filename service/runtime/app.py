"""The application factory."""

import asyncio
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from litestar import Litestar
from litestar.config.cors import CORSConfig
from litestar.types import ASGIApp

from tablescribe.events.stores.log import Store
from tablescribe.games.registry import rulesets
from tablescribe.inputs.limits import REQUEST_BYTES
from tablescribe.projections.stored import search_index
from tablescribe.service.api.compression import GZIP
from tablescribe.service.api.errors import answer_error
from tablescribe.service.api.headers import completing_headers
from tablescribe.service.api.requests import StrictRequest, answering_head, check_request
from tablescribe.service.api.routers import api_routers
from tablescribe.service.api.routes import pages
from tablescribe.service.api.schema import openapi
from tablescribe.service.auth.rate_limits import Limits, Throttle
from tablescribe.service.auth.tokens import Keys
from tablescribe.service.runtime.logs import logged
from tablescribe.service.runtime.metrics import Metrics
from tablescribe.service.runtime.services import Services, services_in
from tablescribe.service.storage.ledger import Ledger
from tablescribe.service.work import bot_player
from tablescribe.service.work.analyses import Analyses
from tablescribe.service.work.workers import Workers

THREADS = 40


def services_for(store: Store, admin_key: str, limits: Limits | None = None) -> Services:
    search_index.catch_up(store)
    # The last server may have stopped between an erasure and its scrub, or had too large a file for one.
    store.scrub(at_once=True)
    ledger, workers = Ledger(store), Workers()
    return Services(ledger, Keys(admin_key), Throttle(limits or Limits()), Metrics(ledger), workers, Analyses(workers))


def create_app(services: Services, origins: Sequence[str] = ()) -> ASGIApp:
    return with_services(routed_app(origins), services)


def with_services(app: Litestar, services: Services) -> ASGIApp:
    # Games are loaded now, so that no request waits for that.
    rulesets()
    app.state.services = services
    return logged(answering_head(completing_headers(app)), services.metrics.observe)


def routed_app(origins: Sequence[str] = ()) -> Litestar:
    """All that is the same for every store. It is slow to build, and can serve one store after another."""
    cors = CORSConfig(
        allow_origins=list(origins),
        allow_headers=["Authorization", "Content-Type", "Idempotency-Key", "Last-Event-ID"],
        expose_headers=["X-Request-Id", "Location", "Retry-After", "Idempotent-Replayed", "Content-Disposition"],
    )
    return Litestar(
        [*api_routers(), openapi.get_schema, pages.router],
        request_class=StrictRequest,
        before_request=check_request,
        request_max_body_size=REQUEST_BYTES,
        exception_handlers={Exception: answer_error},
        compression_config=GZIP,
        cors_config=cors if origins else None,
        # `get_schema` serves the document, patched. Litestar's own pages for it would load from a CDN.
        openapi_config=None,
        logging_config=None,
        on_startup=[_start],
        on_shutdown=[_stop],
        lifespan=[bot_player.playing],
    )


async def _start(app: Litestar) -> None:
    # Enough threads that long work never keeps a move or a query waiting for one.
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(THREADS))
    services_in(app.state).ledger.start()


async def _stop(app: Litestar) -> None:
    services_in(app.state).end_waits()
