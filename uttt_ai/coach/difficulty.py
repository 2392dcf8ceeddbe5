"""A puzzle's difficulty. The formula is a model's judgement, not fitted to people's results."""

import math
from collections.abc import Sequence

from uttt import Move, Position

EASIEST = 450
PER_FURTHER_MOVE = 250
PER_DOUBLING_OF_CHOICE = 100  # of legal first moves for each one that wins
QUIET_KEY = 150  # no winning first move takes a board
DECOY = 100  # and a first move that fails does take one
FREEING_KEY = 100  # every winning first move gives the defender a free move


def difficulty(position: Position, wins_in: int, keys: Sequence[Move]) -> int:
    """An Elo-like rating for finding one of `keys`, the first moves that win in `wins_in`."""
    after = {move: position.play(move) for move in position.legal_moves}
    won = position.x_boards | position.o_boards
    captures = {move for move, child in after.items() if child.x_boards | child.o_boards != won}
    rating = EASIEST + PER_FURTHER_MOVE * (wins_in - 1)
    rating += round(PER_DOUBLING_OF_CHOICE * math.log2(len(after) / len(keys)))
    if captures.isdisjoint(keys):
        rating += QUIET_KEY + (DECOY if captures else 0)
    if all(len(after[key].playable_boards) > 1 for key in keys):
        rating += FREEING_KEY
    return rating
