import pytest

from uttt_ai import Engine


class ScaledEngine(Engine):
    """The real engine, as on a host `speed` times as fast as this one."""

    def __init__(self, speed):
        super().__init__(table_mb=4)
        self.speed = speed

    def analyse(self, position, *, movetime_ms, **limits):
        return super().analyse(position, movetime_ms=movetime_ms * self.speed, **limits)


@pytest.fixture(scope="package")
def engine():
    """So fast that a search always reaches its node limit, unless it is given no time at all."""
    return ScaledEngine(speed=10_000)


@pytest.fixture
def stalled_engine():
    """So slow that every time limit has passed before the search starts."""
    return ScaledEngine(speed=0)
