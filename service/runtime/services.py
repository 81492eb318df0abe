"""What one node's requests share."""

from collections.abc import Callable
from dataclasses import dataclass, field

from litestar.datastructures import State

from tablescribe.service.auth.rate_limits import Throttle
from tablescribe.service.auth.tokens import Keys
from tablescribe.service.runtime.metrics import Metrics
from tablescribe.service.storage.ledger import Ledger
from tablescribe.service.work.analyses import Analyses
from tablescribe.service.work.reviews import Reviews
from tablescribe.service.work.workers import Workers, for_searches


@dataclass(frozen=True)
class Services:
    ledger: Ledger
    keys: Keys
    throttle: Throttle
    metrics: Metrics
    workers: Workers
    analyses: Analyses
    searchers: Workers = field(default_factory=for_searches)
    reviews: Reviews = field(default_factory=Reviews)
    # Asked each time, since a laptop may join the venue's network after the server has started.
    addresses: Callable[[], list[str]] = list

    def end_waits(self) -> None:
        """End the streams and the long jobs, whose open requests would keep a server from stopping."""
        self.ledger.bells.close()
        self.workers.close()
        self.searchers.close()


def services_in(state: State) -> Services:
    services: Services = state.services
    return services
