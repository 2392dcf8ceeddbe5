"""A tournament: who is in it, and who has met whom."""

from dataclasses import dataclass, field
from enum import StrEnum

from bot.model.displayed import Displayed


class Format(StrEnum):
    ROUND_ROBIN = "round-robin"
    KNOCKOUT = "knockout"


class Stage(StrEnum):
    SIGN_UP = "sign_up"
    RUNNING = "running"
    FINISHED = "finished"
    CANCELLED = "cancelled"


@dataclass
class Entrant:
    user_id: int
    withdrawn: bool = False


@dataclass
class Pairing:
    """Two entrants, by their index; None is a bye."""

    round: int
    x: int | None
    o: int | None
    match_id: int | None = None
    draws: int = 0  # a knockout replays a drawn game
    half_points: list[int] | None = None  # of x and o, once decided

    @property
    def winner(self) -> int | None:
        if not self.half_points or self.half_points[0] == self.half_points[1]:
            return None
        return self.x if self.half_points[0] else self.o


@dataclass(kw_only=True)
class Tournament(Displayed):
    organiser_id: int
    format: Format
    stage: Stage = Stage.SIGN_UP
    rules: str
    clock: str
    threads: bool
    round: int = 0
    entrants: list[Entrant] = field(default_factory=list)  # strongest first once it runs
    pairings: list[Pairing] = field(default_factory=list)

    @property
    def active(self) -> bool:
        return self.stage in (Stage.SIGN_UP, Stage.RUNNING)

    @property
    def people(self) -> set[int]:
        return {entrant.user_id for entrant in self.entrants}

    @property
    def current(self) -> list[Pairing]:
        return [pairing for pairing in self.pairings if pairing.round == self.round]

    def entrant(self, user_id: int) -> Entrant | None:
        return next((entrant for entrant in self.entrants if entrant.user_id == user_id), None)
