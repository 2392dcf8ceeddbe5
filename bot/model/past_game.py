"""A game to look back at, small enough for a button to carry."""

from typing import NamedTuple, Self

from bot.model import codes
from bot.model.match import Match
from uttt import Game, Side
from uttt.record import Result, result_of

_RESULTS: dict[str, Result | None] = {"X": Side.X, "O": Side.O, "d": "draw", "": None}


class PastGame(NamedTuple):
    """The moves and result work for anyone, for good. The match, while it is stored, says who played."""

    game: Game
    stated_result: Result | None = None  # counts only if the moves give none
    match_id: int = 0

    @classmethod
    def of(cls, match: Match) -> Self:
        return cls(match.game, (match.winner or "draw") if match.has_result else None, match.id)

    @classmethod
    def parse(cls, text: str) -> Self:
        """Raises ValueError for text that `str` cannot have written."""
        code, result, match_id = text.split(".")
        if result not in _RESULTS:
            raise ValueError(f"{result} is no result")
        return cls(codes.decode(code), _RESULTS[result], int(match_id))

    def __str__(self) -> str:
        return f"{codes.encode(self.game)}.{(self.stated_result or '')[:1]}.{self.match_id}"

    @property
    def result(self) -> Result | None:
        return result_of(self.game) or self.stated_result

    @property
    def winner(self) -> Side | None:
        return result if isinstance(result := self.result, Side) else None
