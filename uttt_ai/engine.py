"""The engine: analyses positions and chooses moves. numba is imported when the first one is made."""

from __future__ import annotations

import math
import random
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import TYPE_CHECKING

from uttt import ALL_RULES, Move, Position, Rules
from uttt_ai.gambit import gambit_move, wins_by_force
from uttt_ai.kernel.layout import DECISIVE, LOGIT, MAX_ESTIMATE, MOVES, NO_MOVE, PLY
from uttt_ai.levels import Level
from uttt_ai.network import Network, shipped_network

if TYPE_CHECKING:
    from uttt_ai.kernel.worker import Worker

DEFAULT_TABLE_MB = 16
OPENING_PLIES = 6
OPENING_NOISE = 0.03  # the least noise in the opening, so that no level repeats one game
_SALTS = {rules: random.Random(number).getrandbits(63) for number, rules in enumerate(ALL_RULES)}


@dataclass(frozen=True, slots=True)
class Analysis:
    """What a search found, for the side to move.

    `win_chance` is the expected score, with a draw as a half. `proven` is 1, 0 or -1 where the
    result with best play is certain. `line` starts with `best`.
    """

    best: Move
    win_chance: float
    proven: int | None
    line: tuple[Move, ...]
    depth: int
    nodes: int


class Engine:
    """Runs one search at a time, from any thread and with the GIL released; further calls wait.

    `networks` gives the network for a rule set, or None for the hand-written evaluation.
    """

    def __init__(
        self,
        table_mb: int = DEFAULT_TABLE_MB,
        threads: int = 1,
        *,
        networks: Callable[[Rules], Network | None] = shipped_network,
    ) -> None:
        for name, value in (("table_mb", table_mb), ("threads", threads)):
            if value < 1:
                raise ValueError(f"{name} must be 1 or more, not {value}")
        from uttt_ai.kernel.worker import Worker, new_table

        table = new_table(table_mb)
        self._workers = [Worker(table) for _ in range(threads)]
        self._helpers = ThreadPoolExecutor(threads, thread_name_prefix="uttt-search")
        self._networks = networks
        self._rules: Rules | None = None
        self._searches = 0
        self._turn = threading.Lock()

    def analyse(self, position: Position, *, movetime_ms: int, nodes: int | None = None) -> Analysis:
        """Search at full strength. With `nodes`, the answer does not depend on earlier searches.

        Raises ValueError if the game is over.
        """
        with self._turn:
            forced_win = gambit_move(position) if wins_by_force(position) else None
            return self._report(position, self._search(position, movetime_ms, nodes, only=forced_win))

    def choose(
        self, position: Position, level: Level, *, movetime_ms: int, rng: random.Random | None = None
    ) -> Move:
        """The move that `level` plays, within `movetime_ms`. Raises ValueError if the game is over."""
        from uttt_ai.kernel.worker import decode, encode

        if (level.gambit or (level.nodes is None and wins_by_force(position))) and (
            move := gambit_move(position)
        ):
            return move
        legal = position.legal_moves
        if len(legal) == 1:
            return legal[0]
        whims = [0] * MOVES
        if noise := max(level.noise, OPENING_NOISE if position.ply < OPENING_PLIES else 0):
            gauss = (rng or random).gauss
            for move in legal:
                whims[encode(move)] = round(max(-MAX_ESTIMATE, min(MAX_ESTIMATE, gauss(0, noise * LOGIT))))
        with self._turn:
            return decode(int(self._search(position, movetime_ms, level.nodes, whims=whims).state["best"]))

    def stop(self) -> None:
        """Make the running search return its best move so far. Later searches are not affected."""
        for worker in self._workers:
            worker.set(stop=True)

    def _search(
        self,
        position: Position,
        movetime_ms: int,
        nodes: int | None,
        *,
        only: Move | None = None,
        whims: list[int] | None = None,
    ) -> Worker:
        """Search, and return the worker that holds the answer."""
        from uttt_ai.kernel.table import AGES
        from uttt_ai.kernel.worker import UNLIMITED, encode

        if position.outcome:
            raise ValueError("the game is over, so there is no move to find")
        for worker in self._workers:
            worker.set(stop=False)
        deadline = min(time.perf_counter_ns() + int(movetime_ms * 1_000_000), UNLIMITED)
        if position.rules != self._rules:
            for worker in self._workers:
                worker.prepare(position.rules, self._networks(position.rules))
                worker.forget()
            self._rules = position.rules
        self._searches += 1
        salt, workers = _SALTS[position.rules], self._workers
        if nodes is not None:
            # A search bounded by nodes must see neither other searches' entries nor helpers' work.
            # The salt's low bits stay put, so that the same positions still share buckets.
            salt, workers = salt ^ self._searches % (1 << 31) << 32, workers[:1]
            workers[0].forget()
        for number, worker in enumerate(workers):
            worker.load(position)
            worker.set(salt=salt, age=self._searches % AGES, whim=whims or 0)
            worker.set(deadline=deadline, node_limit=UNLIMITED if nodes is None else min(nodes, UNLIMITED))
            worker.set(only_move=encode(only) if only else NO_MOVE)
            # Helpers search the same root through the shared table, each at its own depths.
            worker.set(first_depth=2 * PLY + number * PLY // len(workers))
        helping = [self._helpers.submit(self._help, worker) for worker in workers[1:]]
        try:
            workers[0].think()
        finally:
            self.stop()
            for helper in helping:
                helper.result()
        self._nodes = sum(int(worker.state["nodes"]) for worker in workers)
        return max(workers, key=lambda worker: (worker.state["proven"], worker.state["depth"]))

    def _help(self, worker: Worker) -> None:
        worker.think()
        self.stop()

    def _report(self, position: Position, worker: Worker) -> Analysis:
        from uttt_ai.kernel.worker import decode

        state = worker.state
        score, line = int(state["score"]), [decode(int(state["best"]))]
        proven = (score > DECISIVE) - (score < -DECISIVE) if state["proven"] else None
        while not (position := position.play(line[-1])).outcome:
            worker.load(position)
            move = worker.remembered_move()
            if move is None or move not in position.legal_moves:
                break
            line.append(move)
        chance = win_chance(score) if proven is None else (proven + 1) / 2
        return Analysis(line[0], chance, proven, tuple(line), int(state["depth"]), self._nodes)


def win_chance(score: int) -> float:
    """The expected score for an estimate."""
    return 1 / (1 + math.exp(-max(-MAX_ESTIMATE, min(MAX_ESTIMATE, score)) / LOGIT))


def warm_up() -> None:
    """Compile the kernels that play needs, or load them from the cache."""
    Engine(table_mb=1).analyse(Position(), movetime_ms=1, nodes=1)
