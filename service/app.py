"""The application factory."""

import asyncio
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from litestar import Litestar
from litestar.config.cors import CORSConfig
from litestar.types import ASGIApp

from tablescribe.events.stores.log import Store
from tablescribe.service.api import API, meta, pages
from tablescribe.service.auth.rate_limits import Limits, Throttle
from tablescribe.service.auth.tokens import Keys
from tablescribe.service.calls import Services
from tablescribe.service.handlers import handler_for
from tablescribe.service.logs import logged
from tablescribe.service.metrics import Metrics
from tablescribe.service.problems import answer_error
from tablescribe.service.storage.ledger import Ledger

THREADS = 40


def services_for(store: Store, admin_key: str, limits: Limits | None = None) -> Services:
    ledger = Ledger(store)
    return Services(ledger, Keys(admin_key), Throttle(limits or Limits()), Metrics(ledger))


def create_app(services: Services, origins: Sequence[str] = ()) -> ASGIApp:
    async def start() -> None:
        # Enough threads that long work never keeps a move or a query waiting for one.
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(THREADS))
        services.ledger.start()

    cors = CORSConfig(
        allow_origins=list(origins),
        allow_headers=["Authorization", "Content-Type", "Idempotency-Key", "Last-Event-ID"],
        expose_headers=["X-Request-Id", "Location", "Retry-After"],
    )
    app = Litestar(
        [handler_for(route, services) for group in (*API, meta.routes, pages.routes) for route in group.routes],
        exception_handlers={Exception: answer_error},
        cors_config=cors if origins else None,
        # Litestar's own schema has no discriminators, so openapi.py writes ours.
        openapi_config=None,
        logging_config=None,
        on_startup=[start],
    )
    return logged(app, services.metrics.observe)
