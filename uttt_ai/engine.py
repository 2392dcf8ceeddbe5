"""The engine: analyses positions and chooses moves. numba is imported when the first one is made."""

from __future__ import annotations

import math
import random
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

from uttt import ALL_RULES, Move, Position, Rules
from uttt_ai import instinct
from uttt_ai.gambit import gambit_move, wins_by_force
from uttt_ai.kernel.layout import DECISIVE, LOGIT, MAX_ESTIMATE, PLY
from uttt_ai.kernel.tuning import TUNING
from uttt_ai.levels import ADVISER, FULL_STRENGTH, Level
from uttt_ai.network import Network
from uttt_ai.shipped import shipped_network

if TYPE_CHECKING:
    from uttt_ai.kernel.worker import Worker

DEFAULT_TABLE_MB = 16
# From scores to log-odds, as fitted by `training.calibration`. Small leads often end in a draw.
CHANCE_SLOPE = 1.12
CHANCE_POWER = 1.14
MAX_LOG_ODDS = 7  # only a proof is certain
OPENING_PLIES = 6
OPENING_NOISE = 0.03  # the least noise in the opening, so that no level repeats one game
_DICE = random.Random()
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
        self._prepared: tuple[Rules, bool] | None = None
        self._searches = 0
        self._turn = threading.Lock()

    def prepare(self, rules: Rules) -> None:
        """Load the kernels and the network for these rules now, so that the first search does not wait."""
        self.analyse(Position(rules), movetime_ms=1, depth=1)

    def analyse(
        self,
        position: Position,
        *,
        movetime_ms: int,
        nodes: int | None = None,
        depth: int | None = None,
        level: Level = FULL_STRENGTH,
    ) -> Analysis:
        """Search at full strength, or as `level` does, so that `best` is a move that it might play.

        With `nodes` or `depth`, the answer does not depend on earlier searches. Raises ValueError if
        the game is over.
        """
        only = _scripted(position, level) or self._by_instinct(position, level, movetime_ms, _DICE)
        if nodes is not None:
            level = replace(level, nodes=max(1, nodes))
        with self._turn:
            return _report(position, self._search(position, level, movetime_ms, _DICE, depth, only))

    def choose(
        self, position: Position, level: Level, *, movetime_ms: int, rng: random.Random | None = None
    ) -> Move:
        """The move that `level` plays, within `movetime_ms`. Raises ValueError if the game is over."""
        legal = position.legal_moves
        if move := legal[0] if len(legal) == 1 else _scripted(position, level):
            return move
        if move := self._by_instinct(position, level, movetime_ms, rng or _DICE):
            return move
        if position.ply < OPENING_PLIES:
            level = replace(level, noise=max(level.noise, OPENING_NOISE))
        with self._turn:
            return self._search(position, level, movetime_ms, rng or _DICE)[0].best

    def _by_instinct(
        self, position: Position, level: Level, movetime_ms: int, rng: random.Random
    ) -> Move | None:
        if position.outcome or not level.instinct or rng.random() >= level.instinct:
            return None
        advise = partial(self.choose, position, ADVISER, movetime_ms=movetime_ms, rng=rng)
        return instinct.choose(position, level.habits, advise, rng)

    def stop(self) -> None:
        """Make the running search return its best move so far. Later searches are not affected."""
        for worker in self._workers:
            worker.set(stop=True)

    def _search(
        self,
        position: Position,
        level: Level,
        movetime_ms: int,
        rng: random.Random,
        depth: int | None = None,
        only: Move | None = None,
    ) -> list[Worker]:
        """Search, and return the workers that took part, the one with the best answer first."""
        if position.outcome:
            raise ValueError("the game is over, so there is no move to find")
        for worker in self._workers:
            worker.set(stop=False)
        naive = rng.random() < level.naivety
        if (position.rules, naive) != self._prepared:
            for worker in self._workers:
                worker.prepare(position.rules, None if naive else self._networks(position.rules))
            self._prepared = position.rules, naive
        # The clock starts only now, so that loading a network never turns into a weak move.
        deadline = time.perf_counter_ns() + int(movetime_ms * 1_000_000)
        self._searches += 1
        salt, workers = _SALTS[position.rules], self._workers
        if level.nodes is not None or depth is not None or naive:
            # A bounded search must see neither other searches' entries nor helpers' work.
            # The salt's low bits stay put, so that the same positions still share buckets.
            salt, workers = salt ^ self._searches % (1 << 31) << 32, workers[:1]
        whims, step = _whims(position, level.noise, rng), TUNING["deepening"]
        for number, worker in enumerate(workers):
            # One engine serves many games, and corrections learnt in one badly mislead it in another.
            worker.forget()
            worker.load(position, whims, only)
            worker.limit(deadline, level.nodes, depth)
            # Helpers search the same root through the shared table, each at its own depths.
            worker.set(salt=salt, age=self._searches, first_depth=2 * PLY + number * step // len(workers))
        helping = [self._helpers.submit(self._help, worker) for worker in workers[1:]]
        try:
            workers[0].think()
        finally:
            self.stop()
            for helper in helping:
                helper.result()
        return sorted(workers, key=lambda worker: (not worker.state["proven"], -worker.state["depth"]))

    def _help(self, worker: Worker) -> None:
        worker.think()
        self.stop()


def _scripted(position: Position, level: Level) -> Move | None:
    """The gambit's move, for a level that likes it, and for full strength where it wins by force."""
    wanted = level.gambit or (level.nodes is None and wins_by_force(position))
    return gambit_move(position) if wanted else None


def _whims(position: Position, noise: float, rng: random.Random) -> dict[Move, int]:
    """A random liking for each move, as a score."""
    if not noise:
        return {}
    return {move: _bounded(round(rng.gauss(0, noise * LOGIT))) for move in position.legal_moves}


def _bounded(score: int) -> int:
    return max(-MAX_ESTIMATE, min(MAX_ESTIMATE, score))


def _report(position: Position, workers: list[Worker]) -> Analysis:
    worker, line = workers[0], [workers[0].best]
    score = int(worker.state["score"])
    proven = (score > DECISIVE) - (score < -DECISIVE) if worker.state["proven"] else None
    while not (position := position.play(line[-1])).outcome:
        worker.load(position)
        move = worker.remembered_move()
        if move is None or move not in position.legal_moves:
            break
        line.append(move)
    chance = win_chance(score) if proven is None else (proven + 1) / 2
    nodes = sum(int(each.state["nodes"]) for each in workers)
    return Analysis(line[0], chance, proven, tuple(line), int(worker.state["depth"]), nodes)


def win_chance(score: int) -> float:
    """The expected score for an estimate."""
    log_odds = min(CHANCE_SLOPE * math.pow(abs(score) / LOGIT, CHANCE_POWER), MAX_LOG_ODDS)
    return 1 / (1 + math.exp(-math.copysign(log_odds, score)))


def warm_up() -> None:
    """Compile the kernels that play needs, or load them from the cache."""
    Engine(table_mb=1).prepare(Rules())
