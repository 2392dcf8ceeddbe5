"""The figures that `/metrics` reports."""

from collections.abc import Callable

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector


class Metrics:
    def __init__(self) -> None:
        registry = self.registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.interactions = Histogram(
            "uttt_interaction_seconds",
            "Time to handle a command or click",
            ["outcome"],
            registry=registry,
            buckets=(0.01, 0.03, 0.1, 0.3, 1, 3, 10),
        )
        self.failed_edits = Counter(
            "uttt_failed_edits", "Writes that Discord did not take", ["kind"], registry=registry
        )

    def gauge(self, name: str, meaning: str, read: Callable[[], float]) -> None:
        Gauge(name, meaning, registry=self.registry).set_function(read)
