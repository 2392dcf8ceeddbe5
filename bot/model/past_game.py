"""A game to look back at, in at most 70 characters, so that a button can carry it with nothing stored."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from functools import lru_cache
from typing import NamedTuple, Self

from bot.model.match import Match
from uttt import ALL_RULES, Game, Side
from uttt.record import Result, result_of

# Sent buttons hold these codes for good, so the order and number of `ALL_RULES` must not change.
LENGTHS = 82
_RESULTS: dict[str, Result | None] = {"X": Side.X, "O": Side.O, "d": "draw", "": None}


@lru_cache(maxsize=8)  # several buttons of one message carry the same game
def encode(game: Game) -> str:
    """One number, whose digits are the rules, the length, and each move's index among the legal ones."""
    number = 0
    for position, move in reversed(list(zip(game.positions(), game.moves, strict=False))):
        legal = position.legal_moves
        number = number * len(legal) + legal.index(move)
    number = (number * LENGTHS + len(game.moves)) * len(ALL_RULES) + ALL_RULES.index(game.rules)
    return urlsafe_b64encode(number.to_bytes(number.bit_length() // 8 + 1)).decode().rstrip("=")


def decode(code: str) -> Game:
    """Raises ValueError for text that `encode` cannot have written."""
    number, rules = divmod(int.from_bytes(urlsafe_b64decode(code + "==")), len(ALL_RULES))
    number, length = divmod(number, LENGTHS)
    game = Game.from_moves("", ALL_RULES[rules])
    for _ in range(length):
        if not (legal := game.position.legal_moves):
            raise ValueError("the code goes on after the game's end")
        number, index = divmod(number, len(legal))
        game = game.play(legal[index])
    return game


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
        return cls(decode(code), _RESULTS[result], int(match_id))

    def __str__(self) -> str:
        return f"{encode(self.game)}.{(self.stated_result or '')[:1]}.{self.match_id}"

    @property
    def result(self) -> Result | None:
        return result_of(self.game) or self.stated_result

    @property
    def winner(self) -> Side | None:
        return result if isinstance(result := self.result, Side) else None
