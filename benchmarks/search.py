"""A fixed set of searches: their speed, and their node count as a signature of the search's behaviour."""

import time
from dataclasses import dataclass

from uttt import Game, Position
from uttt_ai.engine import Engine
from uttt_ai.network import FAMILIES
from uttt_ai.progress import Progress, quietly

# Each is searched under the main rules of each network.
OPENINGS = ("", "55 51", "51 15 59 95 53 35", "24 47 73 38 82 25 55 59 98 87 71 15 53 31 13 32 27 76 62 22")
DEPTH = 26  # about a second in all, so that first touches of memory do not count
BASELINE_DEPTH = 4
_NO_HURRY_MS = 600_000


@dataclass(frozen=True, slots=True)
class SearchBench:
    """`signature` is the same on every host, and changes only when the search or a network does.

    The baseline makes moves with the Python rules core, evaluating nothing.
    """

    nodes_per_second: float
    baseline_nodes_per_second: float
    signature: int


def search_bench(progress: Progress | None = None, *, depth: int = DEPTH) -> SearchBench:
    """Search each position to `depth` on one core."""
    show = progress or quietly
    positions = [Game.from_moves(moves, rules).position for rules in FAMILIES.values() for moves in OPENINGS]
    engine, nodes, seconds = Engine(), 0, 0.0
    for done, position in enumerate(positions):
        show("searching", done, len(positions))
        engine.prepare(position.rules)
        began = time.perf_counter()
        nodes += engine.analyse(position, movetime_ms=_NO_HURRY_MS, depth=depth).nodes
        seconds += time.perf_counter() - began
    show("searching", len(positions), len(positions))
    began = time.perf_counter()
    walked = _walk(Game.from_moves(OPENINGS[-1]).position, BASELINE_DEPTH)
    return SearchBench(nodes / seconds, walked / (time.perf_counter() - began), nodes)


def _walk(position: Position, depth: int) -> int:
    return sum(1 + _walk(position.play(move), depth - 1) for move in position.legal_moves) if depth else 0
