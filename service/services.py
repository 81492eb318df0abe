"""What one node's requests share."""

from collections.abc import Callable
from dataclasses import dataclass

from litestar.datastructures import State

from tablescribe.service.auth.rate_limits import Throttle
from tablescribe.service.auth.tokens import Keys
from tablescribe.service.metrics import Metrics
from tablescribe.service.storage.ledger import Ledger


@dataclass(frozen=True)
class Services:
    ledger: Ledger
    keys: Keys
    throttle: Throttle
    metrics: Metrics
    # Asked each time, since a laptop may join the venue's network after the server has started.
    addresses: Callable[[], list[str]] = list


def services_in(state: State) -> Services:
    services: Services = state.services
    return services
