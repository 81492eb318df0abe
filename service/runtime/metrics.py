"""A node's Prometheus metrics."""

from collections.abc import Iterator

from prometheus_client import CollectorRegistry, Histogram, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from tablescribe.service.storage.ledger import Ledger

SECONDS = (0.001, 0.005, 0.025, 0.1, 0.5, 2.5)


class _LedgerCollector(Collector):
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger

    def collect(self) -> Iterator[Metric]:
        committer = self._ledger.committer
        yield CounterMetricFamily("tablescribe_entries", "Entries stored.", committer.entries)
        yield CounterMetricFamily("tablescribe_commits", "Transactions committed.", committer.commits)
        yield GaugeMetricFamily("tablescribe_open_streams", "Streams being served.", self._ledger.bells.readers)


class Metrics:
    def __init__(self, ledger: Ledger) -> None:
        self._registry = CollectorRegistry()
        self._requests = Histogram(
            "tablescribe_request_seconds",
            "Requests answered.",
            ["operation", "status"],
            buckets=SECONDS,
            registry=self._registry,
        )
        self._registry.register(_LedgerCollector(ledger))
        ProcessCollector(registry=self._registry)

    def observe(self, operation: str, status: int, seconds: float) -> None:
        self._requests.labels(operation, status).observe(seconds)

    def text(self) -> bytes:
        return generate_latest(self._registry)
