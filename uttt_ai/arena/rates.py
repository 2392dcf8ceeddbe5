"""How often a player does the things that people notice, out of the positions that offered the choice."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum

from uttt import Game, Move, Position, Side
from uttt_ai.coach import tactics


class Act(Enum):
    TAKES = "takes a board"
    BLOCKS = "blocks one"
    MISSES_WIN = "misses a win in one"
    ALLOWS_WIN = "allows one"


@dataclass
class Rates:
    done: Counter[Act] = field(default_factory=Counter)
    offered: Counter[Act] = field(default_factory=Counter)

    def add(self, game: Game, side: Side, first_ply: int = 0) -> None:
        for position, move in list(zip(game.positions(), game.moves, strict=False))[first_ply:]:
            for act, is_done in _choices(position, move) if position.turn is side else ():
                self.offered[act] += 1
                self.done[act] += is_done

    def share(self, act: Act) -> float:
        return self.done[act] / self.offered[act]

    def __str__(self) -> str:
        shares = (
            f"{act.value} {self.share(act):.0%} of {self.offered[act]}" for act in Act if self.offered[act]
        )
        return ", ".join(shares) or "no choice to speak of"


def _choices(position: Position, played: Move) -> Iterator[tuple[Act, bool]]:
    legal, other = position.legal_moves, position.turn.other
    doing = {
        Act.TAKES: [tactics.takes_board(position, move) for move in legal],
        Act.BLOCKS: [tactics.takes_board(position, move, other) for move in legal],
        Act.MISSES_WIN: [not tactics.wins_game(position, move) for move in legal],
    }
    if all(doing[Act.MISSES_WIN]):
        doing[Act.ALLOWS_WIN] = [tactics.can_win_game(position.play(move)) for move in legal]
    for act, by_move in doing.items():
        if any(by_move) and not all(by_move):
            yield act, by_move[legal.index(played)]
