"""The Python side of the kernels: it owns their memory and translates positions and moves."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from uttt import Move, Position, Rules
from uttt.rules import FULL
from uttt_ai.kernel import board, evaluate, root, table
from uttt_ai.kernel.intrinsics import CLOCK_ADDRESS
from uttt_ai.kernel.layout import FRAME, FREE, MAX_DEPTH, MAX_PLY, NO_MOVE, PLY, WORKER
from uttt_ai.kernel.patterns import TIED, aligned, pattern_table, patterns_of
from uttt_ai.kernel.tuning import TUNING
from uttt_ai.network import Network

UNLIMITED = 1 << 62


def encode(move: Move) -> int:
    return (move.board - 1) << 4 | move.cell - 1


def decode(move: int) -> Move:
    return Move((move >> 4) + 1, (move & 15) + 1)


def new_table(megabytes: int) -> NDArray[np.void]:
    """The largest table that fits, with a power of two of buckets."""
    buckets = (megabytes << 20) // table.BUCKET_BYTES
    return aligned(1 << buckets.bit_length() - 1, np.dtype((np.void, table.BUCKET_BYTES)))


@cache
def _goal_tables(rules: Rules) -> tuple[NDArray[np.bool_], NDArray[np.int64]]:
    meets = np.array([rules.meets_goal(held) for held in range(FULL + 1)])
    boards = 1 << np.arange(9)
    return meets, meets[np.arange(FULL + 1)[:, None] | boards] @ boards


class Worker:
    """One thread's search. `state` is its `WORKER` record, and `root` its first `FRAME`."""

    def __init__(self, shared_table: NDArray[np.void]) -> None:
        self._table = shared_table
        self.frames = aligned(MAX_PLY + 1, FRAME)
        self.root: Any = self.frames[0]
        self.root["patterns"][FREE] = TIED
        self.state: Any = aligned(1, WORKER)[0]
        self.set(frames=self.frames.ctypes.data, clock=CLOCK_ADDRESS, first_depth=2 * PLY, only_move=NO_MOVE)
        self.set(table=shared_table.ctypes.data, table_mask=len(shared_table) - 1)
        self.set(node_limit=UNLIMITED, deadline=UNLIMITED, last_depth=MAX_DEPTH, age=1, **TUNING)

    def set(self, **fields: object) -> None:
        for name, value in fields.items():
            self.state[name] = value

    def prepare(self, rules: Rules, network: Network | None) -> None:
        """Play by these rules, with this network or else the hand-written evaluation."""
        # The kernels get only addresses, so these references are what keeps the arrays alive.
        self._network, self._patterns = network, pattern_table(rules)
        self.forget()
        meets_goal, finishers = _goal_tables(rules)
        self.set(patterns=self._patterns.ctypes.data, meets_goal=meets_goal, finishers=finishers)
        self.set(most_wins=rules.goal == "most", line_wins=rules.boards_needed is None, network=0)
        if network:
            self.set(network=network.baked.ctypes.data, rule_row=network.rule_row(rules))

    def forget(self) -> None:
        """Drop what earlier searches taught, apart from the table."""
        self.set(corrections=0, killers=0, history=0)

    def limit(self, deadline: int, nodes: int | None, depth: int | None) -> None:
        """End searches at this `time.perf_counter_ns`, or after so many nodes or plies."""
        self.set(
            deadline=min(deadline, UNLIMITED),
            node_limit=UNLIMITED if nodes is None else min(nodes, UNLIMITED),
        )
        self.set(last_depth=MAX_DEPTH if depth is None else min(depth * PLY, MAX_DEPTH))

    def load(
        self, position: Position, whims: dict[Move, int] | None = None, only: Move | None = None
    ) -> None:
        """Make `position` the root. `whims` sway the choice of move there, and `only` dictates it."""
        self.set(whim=0, only_move=encode(only) if only else NO_MOVE)
        for move, whim in (whims or {}).items():
            self.state["whim"][encode(move)] = whim
        self.root["patterns"][:9] = patterns_of(position)
        self.root["side"] = position.ply % 2
        self.root["forced"] = position.forced_board - 1 if position.forced_board else FREE

    def think(self) -> None:
        root.think(self.state)

    @property
    def best(self) -> Move:
        return decode(int(self.state["best"]))

    def estimate(self) -> int:
        return int(evaluate.evaluate_root(self.state))

    def count_sequences(self, depth: int) -> int:
        return int(board.count_sequences(self.state, depth))

    def remembered_move(self) -> Move | None:
        move = table.remembered_move(self.state)
        return None if move == NO_MOVE else decode(move)
