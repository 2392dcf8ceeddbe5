"""How a match's games start: at random, or unbalanced, so that draws do not hide a difference in strength.

`python -m uttt_ai.arena.openings` prints a new set of unbalanced openings.
"""

import random
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from uttt import Game, Rules
from uttt_ai.coach.symmetry import position_id
from uttt_ai.engine import Engine

OPENING_PLIES = 4
MAX_OPENING_PLIES = 20

UNBALANCED_FILE = Path(__file__).with_name("unbalanced.txt")
UNBALANCED_COUNT = 500
UNBALANCED_PLIES = 8
# The favourite's expected score. In this band, a win and a draw are about equally likely.
LEAST_CHANCE, MOST_CHANCE = 0.68, 0.84
JUDGING_NODES = (5000, 200_000)  # The short search spares most openings the long one.
_NO_HURRY_MS = 600_000


def random_opening(rules: Rules, plies: int, rng: random.Random) -> Game:
    """`plies` random moves that leave the game unfinished."""
    while True:
        game = Game.from_moves(rules=rules)
        while len(game.moves) < plies and not game.position.outcome:
            game = game.play(rng.choice(game.position.legal_moves))
        if not game.position.outcome:
            return game


def unbalanced_openings(seed: int) -> list[Game]:
    """The shipped openings, which are for the standard rules, in the order that `seed` gives them."""
    openings = [Game.from_moves(line) for line in UNBALANCED_FILE.read_text(encoding="utf-8").splitlines()]
    random.Random(seed).shuffle(openings)
    return openings


def find_unbalanced(seed: int) -> Iterator[Game]:
    """Random openings that favour one side without deciding the game. No two are mirror images."""
    rng, engine, seen = random.Random(seed), Engine(), set[str]()
    while True:
        game = random_opening(Rules(), UNBALANCED_PLIES, rng)
        searches = (engine.analyse(game.position, movetime_ms=_NO_HURRY_MS, nodes=n) for n in JUDGING_NODES)
        chances = (max(found.win_chance, 1 - found.win_chance) for found in searches)
        name = position_id(game.position)
        if name not in seen and all(LEAST_CHANCE <= chance <= MOST_CHANCE for chance in chances):
            seen.add(name)
            yield game


if __name__ == "__main__":
    print(*islice(find_unbalanced(seed=0), UNBALANCED_COUNT), sep="\n")
