"""A review as one person reads it, and its verdicts, which are kept so that a game is searched once."""

import logging
from dataclasses import dataclass, replace

from bot.errors import PlayerError
from bot.features.coach.queries import Verdicts
from bot.model import past_game
from bot.model.clock import DAY
from bot.model.match import Match
from bot.model.match_state import Kind
from bot.model.past_game import PastGame
from bot.service.context import Context, Request
from bot.storage.engines import DatabaseError
from bot.storage.locks import NOWHERE
from uttt import Game, Side
from uttt_ai.coach import JudgedMove, Review, Verdict

log = logging.getLogger(__name__)

KEY_MOVES = 3
KEEP = 90 * DAY
VERSION = 4  # rises when the coach would find other verdicts


@dataclass(frozen=True)
class Story:
    """`reader` is the side that the reader played, if they played just one."""

    past: PastGame
    review: Review
    match: Match | None
    reader: Side | None
    theme: str

    def as_of(self, move: JudgedMove) -> "Story":
        """The story to tell of this move. One from before a practice game began is by neither player."""
        return self if move.number > self.review.start else replace(self, match=None, reader=None)

    def mistakes(self, side: Side) -> list[JudgedMove]:
        """Those that the reader may retry, worst first. A player retries only their own."""
        return self.review.mistakes(side) if self.reader in (None, side) else []

    def can_retry(self, move: JudgedMove) -> bool:
        return move in self.mistakes(move.side)

    def mistake(self, number: int) -> JudgedMove:
        # A review that was searched again may disagree with the one that made the button.
        if not self.can_retry(move := self.review.moves[number - 1]):
            raise PlayerError("On a second look, that move was no mistake. `/review` shows the others.")
        return move

    @property
    def first_to_retry(self) -> JudgedMove | None:
        deciding = self.review.deciding
        sides = [self.reader or deciding.side] if deciding else list(Side)
        return next((move for side in sides for move in self.mistakes(side)), None)

    def next_to_retry(self, number: int) -> JudgedMove | None:
        move = self.mistake(number)
        mistakes = self.mistakes(move.side)
        return next(iter(mistakes[mistakes.index(move) + 1 :]), None)

    @property
    def key_moves(self) -> list[int]:
        """The deciding move and the reader's worst, or else the turning points of both sides."""
        if self.reader is None:
            return list(self.review.turning_points)
        moves = filter(None, [self.review.deciding, *self.mistakes(self.reader)])
        return sorted(list(dict.fromkeys(move.number for move in moves))[:KEY_MOVES])

    def ply_to_play_from(self, number: int) -> int:
        """Whoever plays on from their own move, or from a mistake, gets to make that move anew."""
        move = self.review.moves[number - 1] if number else None
        is_anew = move is not None and (move.side is self.reader or self.can_retry(move))
        return number - is_anew


async def story(request: Request, past: PastGame, review: Review, match: Match | None) -> Story:
    reader = match.side_of(request.user_id) if match and match.kind is not Kind.SOLO else None
    return Story(past, review, match, reader, await request.theme())


def _key(game: Game, start: int) -> str:
    """The deeper searches go to the deciding move, and which move that is depends on `start`."""
    return f"{VERSION}.{past_game.encode(game)}" + (f".{start}" if start else "")


async def stored_verdicts(context: Context, game: Game, start: int) -> list[Verdict]:
    """None at all, if the game has not been reviewed lately."""
    async with context.db.read() as tx:
        return [Verdict(*each) for each in await Verdicts(tx).verdicts(_key(game, start)) or ()]


async def store_verdicts(context: Context, game: Game, start: int, verdicts: list[Verdict]) -> None:
    """They can be found again, so a database that takes no writes is no reason to fail."""
    rows = [list(verdict) for verdict in verdicts]
    try:
        async with context.db.write(NOWHERE) as tx:
            await Verdicts(tx).cache(_key(game, start), rows, context.now, keep_since=context.now - KEEP)
    except DatabaseError as error:
        log.warning("Could not store a review: %s", error)
