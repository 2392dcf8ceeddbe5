"""Who is in a tournament, who has met whom, and who has stepped in."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property


@dataclass
class Entrant:
    user_id: int
    withdrawn: bool = False
    paused: bool = False  # by choice, or after a no-show
    unplaced: bool = False  # has stepped in as an organiser or a moderator, and so given up their own place
    # Their place, score and tie-break once it has finished, so that later rules never change a result.
    final: tuple[int | None, int, float] | None = None
    title_withdrawn: bool = False  # they came first, but are barred, or scored in a voided game

    @property
    def is_available(self) -> bool:
        return not (self.withdrawn or self.paused)


@dataclass
class Pairing:
    """Two entrants, by their index; None is a bye."""

    round: int
    x: int | None
    o: int | None
    match_id: int | None = None  # None while its game is yet to start
    draws: int = 0  # games that were drawn and then replayed
    half_points: list[int] | None = None  # of x and o, once decided
    abandoned: bool = False  # its game began, but a player never came or was removed
    ended_at: int = 0
    thread_id: int | None = None

    @property
    def seated(self) -> list[int]:
        return [index for index in (self.x, self.o) if index is not None]

    @property
    def is_bye(self) -> bool:
        return self.x is None or self.o is None

    @property
    def is_forfeit(self) -> bool:
        return bool(self.half_points) and not self.is_bye and (self.abandoned or self.match_id is None)

    @property
    def was_played(self) -> bool:
        return bool(self.half_points) and not (self.is_bye or self.is_forfeit)

    @property
    def winner(self) -> int | None:
        if not self.half_points or self.half_points[0] == self.half_points[1]:
            return None
        return self.x if self.half_points[0] else self.o

    def opponent_of(self, index: int) -> int | None:
        return self.o if index == self.x else self.x

    def scored_by(self, index: int) -> int:
        return self.half_points[index != self.x] if self.half_points else 0


@dataclass
class Standing:
    """Wins, draws and losses are of games that were played."""

    index: int
    entrant: Entrant
    place: int | None = None  # not everyone has one
    wins: int = 0
    draws: int = 0
    losses: int = 0
    score: int = 0  # what the format ranks by
    tie_break: float = 0


@dataclass(frozen=True)
class Crosstable:
    """A tournament as its format sees it at one moment."""

    entrants: list[Entrant]
    pairings: list[Pairing]
    rounds: int = 0  # that are planned

    @cached_property
    def histories(self) -> list[list[Pairing]]:
        """Each entrant's pairings, earliest first."""
        found: list[list[Pairing]] = [[] for _ in self.entrants]
        for pairing in self.pairings:
            for index in pairing.seated:
                found[index].append(pairing)
        return found

    @property
    def free(self) -> list[int]:
        """Those who could be given a game now."""
        busy = {index for each in self.pairings if not each.half_points for index in each.seated}
        return [index for index, each in enumerate(self.entrants) if each.is_available and index not in busy]

    def opponents(self, index: int) -> list[int]:
        return [other for each in self.histories[index] if (other := each.opponent_of(index)) is not None]

    def has_turned_up(self, index: int) -> bool:
        """Whether they have played a game, or won one at its board. Byes need nobody to come."""
        history = self.histories[index]
        return any(each.was_played or (each.match_id and each.scored_by(index)) for each in history)

    def sides(self, index: int) -> list[int]:
        """Return 1 for each game played as X, and -1 for each as O."""
        games = (each for each in self.histories[index] if not (each.is_bye or each.is_forfeit))
        return [1 if each.x == index else -1 for each in games]


class InterventionKind(StrEnum):
    REMOVE = "remove"
    STOP_GAME = "stop_game"  # which is then played again
    END_EARLY = "end_early"
    CANCEL = "cancel"


@dataclass(kw_only=True)
class Intervention:
    """Something that an organiser, a manager or a moderator did to a tournament after its start."""

    kind: InterventionKind
    by_id: int
    made_at: int
    user_id: int | None = None  # who was removed, or played X in the game that was stopped
