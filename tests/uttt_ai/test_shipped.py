from weakref import WeakValueDictionary

import pytest
from cachetools import TTLCache

from uttt import PRESETS
from uttt_ai import shipped
from uttt_ai.shipped import KEEP_SECONDS, shipped_network


class Bakery:
    """Stands in for `Network`, and notes which networks were in memory as each was baked."""

    def __init__(self):
        self.now, self.baked, self.alive = 0, [], WeakValueDictionary()

    def load(self, file):
        self.baked.append((file.stem, sorted(self.alive)))
        self.alive[file.stem] = network = Bakery()
        return network

    def ask(self, preset, *, after=0):
        self.now += after
        return shipped_network(PRESETS[preset])


@pytest.fixture
def bakery(monkeypatch):
    bakery = Bakery()
    monkeypatch.setattr(shipped, "Network", bakery)
    monkeypatch.setattr(shipped, "_recent", TTLCache(4, KEEP_SECONDS, lambda: bakery.now))
    monkeypatch.setattr(shipped, "_in_memory", WeakValueDictionary())
    return bakery


def test_networks_that_stay_in_demand_are_baked_once(bakery):
    for preset in ("standard", "orlin", "codingame") * 5:
        bakery.ask(preset, after=KEEP_SECONDS / 4)
    assert [family for family, _ in bakery.baked] == ["line", "open", "most"]


def test_an_idle_network_is_freed_before_another_is_baked(bakery):
    bakery.ask("standard")
    bakery.ask("standard", after=2 * KEEP_SECONDS)
    bakery.ask("orlin", after=2 * KEEP_SECONDS)
    assert bakery.baked == [("line", []), ("open", [])]


def test_a_network_that_an_engine_holds_is_shared_however_old(bakery):
    held = bakery.ask("standard")
    bakery.ask("orlin", after=2 * KEEP_SECONDS)
    assert bakery.ask("crazy") is held
