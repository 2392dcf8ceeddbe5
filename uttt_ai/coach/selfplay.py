"""Seeded games of the engine against itself."""

import random

from uttt import Game, Rules
from uttt_ai.engine import Engine
from uttt_ai.levels import level_at

RANDOM_PLIES = 4  # so that games differ from the start
_NO_DEADLINE_MS = 60_000  # the level's nodes bound the search, so that any host plays the same game


def self_play(engine: Engine, rules: Rules, strength: float, rng: random.Random) -> Game:
    """A whole game with both sides at `strength`, on the ladder of `level_at`."""
    game, level = Game.from_moves("", rules), level_at(strength)
    while not (position := game.position).outcome:
        if position.ply < RANDOM_PLIES:
            game = game.play(rng.choice(position.legal_moves))
        else:
            game = game.play(engine.choose(position, level, movetime_ms=_NO_DEADLINE_MS, rng=rng))
    return game
