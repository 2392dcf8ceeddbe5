"""Whether a move gives something away when a clearly better one exists. It is quick enough for a tap."""

from enum import StrEnum
from typing import NamedTuple

from uttt import Move, Position
from uttt_ai.coach import tactics
from uttt_ai.engine import Engine

GUARD_NODES = 60_000
GUARD_MS = 200  # far more than those nodes take, so that a busy host gives the same answer
CLEARLY_BETTER = 0.1  # in chances of winning, as for a review's mistake


class Gift(StrEnum):
    """They are listed worst first."""

    GAME = "game"
    BOARD = "board"
    FREE_MOVE = "free_move"


class Slip(NamedTuple):
    move: Move
    gift: Gift
    reply: Move | None  # that wins the board or the game


def gift_of(position: Position, move: Move) -> Gift | None:
    """Return the worst that the move gives the opponent, by the rules alone."""
    after = position.play(move)
    if tactics.can_win_game(after):
        return Gift.GAME
    return Gift.BOARD if tactics.can_take_board(after) else Gift.FREE_MOVE if tactics.is_free(after) else None


def slip(engine: Engine, position: Position, move: Move) -> Slip | None:
    """Return what is wrong with the move, if some other gives less away and is clearly better."""
    if (gift := gift_of(position, move)) is None:
        return None
    after, as_bad = position.play(move), list(Gift)[: list(Gift).index(gift) + 1]
    if all(gift_of(position, other) in as_bad for other in position.legal_moves):
        return None
    if gift is Gift.GAME:  # even where best play loses too, since the opponent may not find that
        return Slip(
            move, gift, next((each for each in after.legal_moves if tactics.wins_game(after, each)), None)
        )
    engine.prepare(position.rules)  # or loading a network would use up the search's time
    best, answer = (
        engine.analyse(each, movetime_ms=GUARD_MS, nodes=GUARD_NODES) for each in (position, after)
    )
    if gift_of(position, best.best) in as_bad or best.win_chance - (1 - answer.win_chance) < CLEARLY_BETTER:
        return None
    replies = (each for each in (answer.best, *after.legal_moves) if tactics.takes_board(after, each))
    return Slip(move, gift, next(replies, None))
