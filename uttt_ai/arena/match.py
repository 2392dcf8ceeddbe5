"""Matches in pairs: two games from one opening, with the colours swapped."""

import random
import threading
import time
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import dataclass
from queue import SimpleQueue

from uttt import Game, MoveError, Rules, Side
from uttt_ai.arena.openings import OPENING_PLIES, random_opening
from uttt_ai.arena.players import ForfeitError, Player


@dataclass(frozen=True, slots=True)
class Record:
    """One game. `seconds` holds the first player's time for each move, then the second's."""

    game: Game
    opening_plies: int
    first_side: Side
    winner: Side | None
    forfeit: str | None
    seconds: tuple[list[float], list[float]]

    @property
    def points(self) -> float:
        """The first player's."""
        return 0.5 if self.winner is None else float(self.winner is self.first_side)

    def describe(self, first: str, second: str) -> dict[str, object]:
        """Plain data, given the players' names."""
        sides = (self.first_side, self.first_side.other)
        return {
            "rules": str(self.game.rules),
            "players": dict(zip(sides, (first, second), strict=True)),
            "moves": str(self.game),
            "opening": self.opening_plies,
            "result": self.winner or "draw",
            "forfeit": self.forfeit,
            "ms": {
                side: [round(1000 * s, 1) for s in times]
                for side, times in zip(sides, self.seconds, strict=True)
            },
        }


Pair = tuple[Record, Record]


def _unless(abandoned: threading.Event) -> None:
    if abandoned.is_set():
        raise CancelledError


def play_game(
    players: tuple[Player, Player],
    first_side: Side,
    opening: Game,
    rng: random.Random,
    abandoned: threading.Event,
) -> Record:
    """Play on from `opening`. A player that fails to move, or moves illegally, loses."""
    sides = (first_side, first_side.other)
    seconds: tuple[list[float], list[float]] = ([], [])
    game, acting = opening, 0
    try:
        for acting in (0, 1):
            _unless(abandoned)
            players[acting].start(game.rules)
        while not game.position.outcome:
            _unless(abandoned)
            acting = sides.index(game.position.turn)
            began = time.perf_counter()
            move = players[acting].move(game, rng)
            seconds[acting].append(time.perf_counter() - began)
            game = game.play(move)
    except (ForfeitError, MoveError) as error:
        return Record(game, len(opening.moves), first_side, sides[acting].other, str(error), seconds)
    return Record(game, len(opening.moves), first_side, game.position.outcome.winner, None, seconds)


def play_match(
    first: Callable[[], Player],
    second: Callable[[], Player],
    rules: Rules,
    *,
    pairs: int,
    seed: int = 0,
    opening_plies: int = OPENING_PLIES,
    openings: Sequence[Game] = (),
    jobs: int = 1,
) -> Generator[Pair, None, None]:
    """Yield the pairs in order, playing `jobs` at once. Close the generator to stop early.

    Pairs take the `openings` in turn. Without those, each starts with `opening_plies` random moves.
    """
    idle: SimpleQueue[tuple[Player, Player]] = SimpleQueue()
    abandoned = threading.Event()

    def play_pair(number: int) -> Pair:
        rng = random.Random(f"{seed} {number}")
        opening = openings[number % len(openings)] if openings else random_opening(rules, opening_plies, rng)
        players = idle.get()
        try:
            as_x, as_o = (play_game(players, side, opening, rng, abandoned) for side in Side)
            return as_x, as_o
        finally:
            idle.put(players)

    with ExitStack() as stack:
        for _ in range(jobs):
            idle.put((stack.enter_context(closing(first())), stack.enter_context(closing(second()))))
        pool = ThreadPoolExecutor(jobs)
        stack.callback(pool.shutdown, cancel_futures=True)
        stack.callback(abandoned.set)
        yield from pool.map(play_pair, range(pairs))
