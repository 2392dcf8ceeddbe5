"""The searches behind a review, and behind another try at one of its moves."""

from collections.abc import Iterator
from dataclasses import replace

from uttt import Game, Move, Side
from uttt_ai.coach.moves import Grade, JudgedMove, Worth
from uttt_ai.coach.review import Review
from uttt_ai.coach.verdict import Verdict, judge
from uttt_ai.engine import Engine

SECOND_LOOKS = 3
SECOND_EFFORT = 4  # so that the second looks add at most 0.8 seconds to a review


class Judging:
    """Finds the `verdicts` for a review. Each step of `searches` is one search, so a caller can pause."""

    def __init__(self, engine: Engine, game: Game, *, start: int = 0) -> None:
        """`start` is as for `Review.of`."""
        self._engine, self._game, self._positions = engine, game, game.positions()
        self._start = start
        self.verdicts: list[Verdict] = []

    def searches(self) -> Iterator[float]:
        """Yield the share of the work that is done, after each search."""
        total = len(self._positions) + SECOND_LOOKS
        for position in self._positions:
            self.verdicts.append(judge(self._engine, position))
            yield len(self.verdicts) / total
        looked: set[int] = set()
        while len(looked) < SECOND_LOOKS and (ply := self._doubt(looked)) is not None:
            looked.add(ply)
            self.verdicts[ply] = judge(self._engine, self._positions[ply], effort=SECOND_EFFORT)
            yield (len(self.verdicts) + len(looked)) / total

    def _doubt(self, looked: set[int]) -> int | None:
        """The position where more search can do most to place the deciding move rightly."""
        review = Review.of(self._game, self.verdicts, start=self._start)
        if (deciding := review.deciding) is None:
            return None
        last_unproven = max((ply for ply, proven in enumerate(review.proven) if not proven), default=0)
        doubts = [deciding.number - 1, deciding.number]
        if not (deciding.before_proven and deciding.after_proven):
            doubts.append(last_unproven)
        # A proof that was carried over from a neighbour says nothing of the best move here.
        return next((ply for ply in doubts if ply not in looked and self.verdicts[ply].proven is None), None)


def retry(engine: Engine, mistake: JudgedMove, move: Move) -> JudgedMove:
    """Judge `move` in the place of `mistake`. It is good enough if it has no `better` move.

    The positions before and after it are searched equally deep, so that the verdict follows from the chances
    that come with it. The review's own better move is always good enough. Raises `IllegalMoveError`.
    """
    if move == mistake.played:
        return mistake
    side, position = mistake.side, mistake.position
    after = Worth.of(judge(engine, position.play(move), effort=SECOND_EFFORT))
    if mistake.before_proven:
        before = Worth(mistake.before if side is Side.X else 1 - mistake.before, True, mistake.better)
    else:
        before = Worth.of(judge(engine, position, effort=SECOND_EFFORT))
    if move == before.best or after.to(side) >= before.to(side):
        # It gives nothing away, so there is one figure: the proof, or else the later search's.
        is_known = before.proven and not after.proven
        before = after = Worth(before.chance, move == before.best, after.best) if is_known else after
    tried = replace(
        mistake,
        played=move,
        reply=after.best,
        before=before.to(side),
        after=after.to(side),
        before_proven=before.proven,
        after_proven=after.proven,
    )
    is_good = tried.grade is Grade.GOOD and not (tried.leaves_lost and tried.after < tried.before)
    return replace(tried, better=None) if is_good or move == mistake.better else tried
