"""One move, judged: what it cost, and what it allowed."""

from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple, Self

from uttt import Move, Position, Side
from uttt_ai.coach import tactics
from uttt_ai.coach.verdict import Verdict

WON, DRAWN, LOST = 1.0, 0.5, 0.0
NOISE = 0.02  # a smaller loss is within what two searches disagree by


class Grade(Enum):
    """How bad a move was. Each value is the least loss of winning chances that earns the grade."""

    GOOD = 0.0
    INACCURACY = 0.05
    MISTAKE = 0.1
    BLUNDER = 0.2


class Harm(Enum):
    """What a move allowed. It has the first of these that holds. Those that say "forced" rest on a proof."""

    LOST_AT_ONCE = "It lost the game on the spot."
    DRAWN_AT_ONCE = "It ended the game in a draw."
    LOSES_GAME = "The reply {reply} wins the game."
    FORCED_LOSS = "The reply {reply} starts a forced win."
    MISSED_WIN = "It gave up a forced win, and the reply {reply} holds a draw."
    LOSES_BOARD = "The reply {reply} wins a board."
    MISSED_BOARD = "It wins no board, and the better move does."
    CORNERED = "After the reply {reply}, every move gives up a board or a free move."
    BLOCKED = "The reply {reply} blocks a line."
    THREAT = "The reply {reply} threatens to win its board."
    STRONG_REPLY = "The best reply is {reply}."


class Worth(NamedTuple):
    """X's chances in a position, whether they are certain, and the move that they rest on."""

    chance: float
    proven: bool
    best: Move | None

    @classmethod
    def of(cls, verdict: Verdict) -> Self:
        return cls(verdict.chance, verdict.proven is not None, verdict.best_move)

    def to(self, side: Side) -> float:
        return self.chance if side is Side.X else 1 - self.chance


@dataclass(frozen=True, slots=True)
class JudgedMove:
    """One move from `position`. `before` and `after` are the mover's chances.

    `better` is None if no better move is known, and `reply` is the opponent's best answer, if any.
    """

    number: int
    side: Side
    played: Move
    better: Move | None
    before: float
    after: float
    before_proven: bool
    after_proven: bool
    position: Position
    reply: Move | None

    @classmethod
    def of(cls, position: Position, played: Move, before: Worth, after: Worth) -> Self:
        side = position.turn
        worse = played != before.best and fall(before.to(side), after.to(side)) >= NOISE
        return cls(
            number=position.ply + 1,
            side=side,
            played=played,
            better=before.best if worse else None,
            before=before.to(side),
            after=after.to(side),
            before_proven=before.proven,
            after_proven=after.proven,
            position=position,
            reply=after.best,
        )

    @property
    def loss(self) -> float:
        """The chances that the move gave away. A fall after the best move is not the mover's doing."""
        return max(0.0, fall(self.before, self.after)) if self.better else 0.0

    @property
    def grade(self) -> Grade:
        return next(grade for grade in reversed(Grade) if self.loss >= grade.value)

    @property
    def leaves_lost(self) -> bool:
        """Whether the mover is proven to lose after it."""
        return self.after_proven and self.after == LOST

    @property
    def gives_free_move(self) -> bool:
        return tactics.is_free(self.position.play(self.played))

    @property
    def harm(self) -> Harm:
        """What the move allowed, which is worth saying only of a bad one."""
        position, reply, after = self.position, self.reply, self.position.play(self.played)
        if reply is None:
            return Harm.LOST_AT_ONCE if tactics.winner(after) else Harm.DRAWN_AT_ONCE
        could_take_board = self.better is not None and tactics.takes_board(position, self.better)
        holds = {
            Harm.LOSES_GAME: tactics.wins_game(after, reply),
            Harm.FORCED_LOSS: self.leaves_lost,
            Harm.MISSED_WIN: self.before == WON and self.after_proven and self.after == DRAWN,
            Harm.LOSES_BOARD: tactics.takes_board(after, reply),
            Harm.MISSED_BOARD: could_take_board and not tactics.takes_board(position, self.played),
            Harm.CORNERED: tactics.is_cornered(after.play(reply)),
            Harm.BLOCKED: tactics.takes_board(after, reply, self.side),
            Harm.THREAT: tactics.threatens_board(after, reply),
        }
        return next((harm for harm in Harm if holds.get(harm)), Harm.STRONG_REPLY)


def fall(before: float, after: float) -> float:
    """Rounded, so that 0.6 to 0.5 reaches a threshold of 0.1."""
    return round(before - after, 9)
