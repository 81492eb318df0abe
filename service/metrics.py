"""A node's Prometheus metrics."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate

from prometheus_client import CollectorRegistry, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily, Metric
from prometheus_client.registry import Collector

from tablescribe.service.storage.ledger import Ledger

SECONDS = (0.001, 0.005, 0.025, 0.1, 0.5, 2.5, float("inf"))


class Metrics(Collector):
    """Counts are plain numbers, since only the event loop touches them; the library's own would take locks."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._counts = defaultdict[tuple[str, int], list[int]](lambda: [0] * len(SECONDS))
        self._seconds = defaultdict[tuple[str, int], float](float)
        self._registry = CollectorRegistry()
        self._registry.register(self)
        ProcessCollector(registry=self._registry)

    def observe(self, operation: str, status: int, seconds: float) -> None:
        self._counts[operation, status][bisect_left(SECONDS, seconds)] += 1
        self._seconds[operation, status] += seconds

    def collect(self) -> Iterator[Metric]:
        requests = HistogramMetricFamily(
            "tablescribe_request_seconds", "Requests answered.", labels=["operation", "status"]
        )
        for (operation, status), counts in self._counts.items():
            buckets = [
                (str(bound).replace("inf", "+Inf"), count)
                for bound, count in zip(SECONDS, accumulate(counts), strict=True)
            ]
            requests.add_metric([operation, str(status)], buckets, self._seconds[operation, status])
        yield requests
        committer = self._ledger.committer
        yield CounterMetricFamily("tablescribe_entries", "Entries stored.", committer.entries)
        yield CounterMetricFamily("tablescribe_commits", "Transactions committed.", committer.commits)
        yield GaugeMetricFamily("tablescribe_open_streams", "Streams being served.", self._ledger.bells.readers)

    def text(self) -> bytes:
        return generate_latest(self._registry)
