"""Tournament formats. Each decides who meets whom, what a draw means, the ranking and the end."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from bot.i18n import N_


@dataclass
class Pairing:
    """Two entrants, by their index; None is a bye."""

    round: int
    x: int | None
    o: int | None
    match_id: int | None = None  # None while its game is yet to start
    draws: int = 0  # games that were drawn and then replayed
    half_points: list[int] | None = None  # of x and o, once decided

    @property
    def winner(self) -> int | None:
        if not self.half_points or self.half_points[0] == self.half_points[1]:
            return None
        return self.x if self.half_points[0] else self.o


@dataclass
class Standing:
    user_id: int
    place: int = 0
    wins: int = 0
    draws: int = 0
    losses: int = 0
    score: int = 0  # what the format ranks by
    tie_break: int = 0


class Format(ABC):
    key: str  # stored, and the value of the command's option
    name: str
    description: str
    most_entrants: int
    scores_points: bool  # a standing's score is in half points, or else it is the round reached

    @abstractmethod
    def rounds(self, entrants: int) -> int: ...

    @abstractmethod
    def pair(self, entrants: int, number: int, last_round: list[Pairing]) -> list[Pairing]:
        """Return the round of this number. Entrants are indexed strongest first."""

    @abstractmethod
    def score(self, table: list[Standing], pairings: list[Pairing]) -> None:
        """Fill in each entrant's score and tie-break, given their wins, draws and losses."""

    def record(self, pairing: Pairing, half_points: list[int]) -> None:
        """Decide the pairing by its game's result, or prepare it for another game."""
        pairing.half_points = half_points

    def results(self, pairing: Pairing) -> list[list[int]]:
        """Return the half points of x and o in each of the pairing's finished games."""
        is_bye = pairing.x is None or pairing.o is None
        return [pairing.half_points] if pairing.half_points and not is_bye else []


class RoundRobin(Format):
    key, name, most_entrants, scores_points = "round-robin", N_("Round robin"), 32, True
    description = N_("Everyone plays everyone once. A win is 1 point and a draw ½.")

    def rounds(self, entrants: int) -> int:
        return entrants - 1 + entrants % 2

    def pair(self, entrants: int, number: int, last_round: list[Pairing]) -> list[Pairing]:
        """This is the circle method, with sides given so that everyone is X in half of their games."""
        ring, facing = self.rounds(entrants), number - 1
        pivot = None if entrants % 2 else ring
        pairings = [Pairing(number, facing, pivot) if number % 2 else Pairing(number, pivot, facing)]
        for step in range(1, ring // 2 + 1):
            ahead, behind = (facing + step) % ring, (facing - step) % ring
            pairings.append(Pairing(number, ahead, behind) if step % 2 else Pairing(number, behind, ahead))
        return pairings

    def score(self, table: list[Standing], pairings: list[Pairing]) -> None:
        """Ties are broken by Sonneborn-Berger: the scores of those whom one has beaten or held."""
        for row in table:
            row.score = 2 * row.wins + row.draws
        for pairing in pairings:
            if pairing.half_points and pairing.x is not None and pairing.o is not None:
                table[pairing.x].tie_break += pairing.half_points[0] * table[pairing.o].score
                table[pairing.o].tie_break += pairing.half_points[1] * table[pairing.x].score


class Knockout(Format):
    key, name, most_entrants, scores_points = "knockout", N_("Knockout"), 64, False
    description = N_("Lose and you are out. A draw is replayed; after three draws, O goes through.")
    MOST_DRAWS = 3  # then O of the last game goes through, since X has the easier game

    def rounds(self, entrants: int) -> int:
        return (entrants - 1).bit_length()

    def pair(self, entrants: int, number: int, last_round: list[Pairing]) -> list[Pairing]:
        """The best seeds get the byes, and meet last."""
        seeds = [0]
        while len(seeds) < entrants:
            seeds = [seed for upper in seeds for seed in (upper, 2 * len(seeds) - 1 - upper)]
        order = [each.winner for each in last_round] or [seed if seed < entrants else None for seed in seeds]
        return [Pairing(number, x, o) for x, o in zip(order[::2], order[1::2], strict=True)]

    def score(self, table: list[Standing], pairings: list[Pairing]) -> None:
        for pairing in pairings:
            for entrant in (pairing.x, pairing.o):
                if entrant is not None:
                    table[entrant].score = pairing.round + (pairing.winner == entrant)

    def record(self, pairing: Pairing, half_points: list[int]) -> None:
        drawn = half_points[0] == half_points[1]
        pairing.draws += drawn
        if drawn and pairing.draws < self.MOST_DRAWS:
            pairing.x, pairing.o, pairing.match_id = pairing.o, pairing.x, None
        else:
            pairing.half_points = [0, 2] if drawn else half_points

    def results(self, pairing: Pairing) -> list[list[int]]:
        decisive = super().results(pairing) if pairing.draws < self.MOST_DRAWS else []
        return [[1, 1]] * pairing.draws + decisive


FORMATS = {each.key: each for each in (RoundRobin(), Knockout())}
