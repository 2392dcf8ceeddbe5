"""Loading the shipped networks, and keeping those that are in use."""

import threading
from weakref import WeakValueDictionary

from cachetools import TTLCache

from uttt import Rules
from uttt_ai.network import FAMILIES, SHIPPED, Network, family_of

# A baked network is large, and most servers play by one set of rules nearly all the time.
KEEP_SECONDS = 600

_loading = threading.Lock()
_recent: TTLCache[str, Network] = TTLCache(len(FAMILIES), KEEP_SECONDS)
_in_memory: WeakValueDictionary[str, Network] = WeakValueDictionary()  # also those that only an engine holds


def shipped_network(rules: Rules) -> Network | None:
    """The network for these rules, which all engines share; None where there is none.

    Those that no engine holds, and none has asked for lately, are freed before another is baked.
    """
    family = family_of(rules)
    with _loading:
        network = _in_memory.get(family)
        _recent.expire()
        if network is None:
            if not (file := SHIPPED / f"{family}.npz").exists():
                return None
            network = _in_memory[family] = Network.load(file)
        _recent[family] = network
        return network
