"""What every format has to say, with the answers that most of them give."""

from abc import ABC, abstractmethod

from bot.i18n import N_
from bot.model.crosstable import Crosstable, Pairing

EVENING_CLOCK = "5+5"
MAX_ENTRANTS = 128


def max_rounds(entrants: int) -> int:
    """Return how many rounds it takes for everyone to meet everyone."""
    return entrants - 1 + entrants % 2


class Format(ABC):
    key: str  # stored, and the value of the command's option
    name: str
    description: str
    tie_break = N_("Tie-break: the points of those you beat, plus half the points of those you drew with.")
    max_entrants = MAX_ENTRANTS
    default_clock: str | None = None  # None leaves it to the server
    has_rounds = True  # or else it runs for a set time
    takes_latecomers = False  # and lets its players pause, and pauses those who do not come
    scores_points = True  # a standing's score is in half points, or else it is the round reached
    scores_byes = False
    breather = 0  # the time from a game's end to the next pairing

    def for_field(self, entrants: int) -> "Format":
        """Return the format that so many entrants will play."""
        return self

    @abstractmethod
    def rounds(self, entrants: int) -> int: ...

    @abstractmethod
    def pair(self, table: Crosstable, number: int, now: int) -> list[Pairing]:
        """Return the round of this number, or nothing if there is none. Entrants start strongest first."""

    def struck_out(self, table: Crosstable) -> set[int]:
        """Return the entrants whose games count for nobody's place."""
        return set()

    def points(self, table: Crosstable) -> list[int]:
        """Return each entrant's half points."""
        ignored = self.struck_out(table) | (set() if self.scores_byes else {None})
        return [
            sum(each.scored_by(index) for each in history if not ignored & {index, each.opponent_of(index)})
            for index, history in enumerate(table.histories)
        ]

    def rank(self, table: Crosstable) -> list[tuple[int, float]]:
        """Return each entrant's score and tie-break, which by default is Sonneborn-Berger's."""
        points, struck_out = self.points(table), self.struck_out(table)
        worth = {index: score for index, score in enumerate(points) if index not in struck_out}

        def beaten(index: int) -> float:
            met = ((each, each.opponent_of(index)) for each in table.histories[index])
            return sum(each.scored_by(index) * worth[other] for each, other in met if other in worth) / 4

        return [(score, beaten(index) if index in worth else 0) for index, score in enumerate(points)]

    def can_win_with(self, score: int, rounds: int) -> bool:
        return score > 0

    def is_decider(self, pairing: Pairing) -> bool:
        """Whether a draw in the pairing's present game puts O through."""
        return False

    def record(self, pairing: Pairing, half_points: list[int]) -> None:
        """Decide the pairing by its game's result, or prepare it for another game."""
        pairing.half_points = half_points

    def results(self, pairing: Pairing) -> list[list[int]]:
        """Return the half points of x and o in each of the pairing's games that was played."""
        return [pairing.half_points] if pairing.half_points and pairing.was_played else []
