"""Loading the shipped networks, and keeping them in memory."""

import threading
from functools import cache

from uttt import Rules
from uttt_ai.network import SHIPPED, Network, family_of

_loading = threading.Lock()


def shipped_network(rules: Rules) -> Network | None:
    """The network for these rules, baked once for the process; None where there is none."""
    with _loading:
        return _shipped(family_of(rules))


@cache
def _shipped(family: str) -> Network | None:
    file = SHIPPED / f"{family}.npz"
    return Network.load(file) if file.exists() else None
