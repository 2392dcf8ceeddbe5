"""A tournament: who is in it, and who has met whom."""

from dataclasses import dataclass, field
from enum import StrEnum

from bot.model.formats import Format, Pairing, Standing
from bot.model.item import Item
from bot.model.people import ERASED


class Stage(StrEnum):
    SIGN_UP = "sign_up"
    RUNNING = "running"
    FINISHED = "finished"
    CANCELLED = "cancelled"


@dataclass
class Entrant:
    user_id: int
    withdrawn: bool = False


@dataclass(kw_only=True)
class Tournament(Item):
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
    def rounds(self) -> int:
        return self.format.rounds(len(self.entrants))

    @property
    def current(self) -> list[Pairing]:
        return [pairing for pairing in self.pairings if pairing.round == self.round]

    @property
    def winners(self) -> list[int]:
        """Those in first place who stayed to the end."""
        stayed = {entrant.user_id for entrant in self.entrants if not entrant.withdrawn} - {ERASED}
        return [row.user_id for row in self.standings() if row.place == 1 and row.user_id in stayed]

    def entrant(self, user_id: int) -> Entrant | None:
        return next((entrant for entrant in self.entrants if entrant.user_id == user_id), None)

    def players(self, pairing: Pairing) -> list[int | None]:
        """Return the ids of X and O, with None for a bye and for someone who has withdrawn."""
        seated = (None if index is None else self.entrants[index] for index in (pairing.x, pairing.o))
        return [entrant.user_id if entrant and not entrant.withdrawn else None for entrant in seated]

    def standings(self) -> list[Standing]:
        """Return the entrants best first. Equals have the same place."""
        table = [Standing(entrant.user_id) for entrant in self.entrants]
        for pairing in self.pairings:
            for result in self.format.results(pairing):
                for index, scored in zip((pairing.x, pairing.o), result, strict=True):
                    assert index is not None
                    table[index].wins += scored == 2
                    table[index].draws += scored == 1
                    table[index].losses += scored == 0
        self.format.score(table, self.pairings)
        for row in table:
            row.place = 1 + sum((each.score, each.tie_break) > (row.score, row.tie_break) for each in table)
        return sorted(table, key=lambda row: row.place)

    def start(self, seeded: list[Entrant]) -> None:
        self.entrants, self.stage, self.deadline = seeded, Stage.RUNNING, None

    def record(self, match_id: int, half_points: list[int]) -> None:
        self.format.record(next(each for each in self.current if each.match_id == match_id), half_points)

    def replay(self, match_id: int) -> None:
        """Have a pairing played again, since its game was stopped without a result."""
        next(each for each in self.current if each.match_id == match_id).match_id = None

    def advance(self, now: int) -> list[Pairing]:
        """Decide byes and forfeits, open rounds until one needs playing, and return the games to start."""
        self.message.redraw(now)
        while True:
            for pairing in self.current:
                if not (pairing.match_id or pairing.half_points or all(self.players(pairing))):
                    pairing.half_points = [2 * bool(user_id) for user_id in self.players(pairing)]
            if undecided := [pairing for pairing in self.current if not pairing.half_points]:
                return [pairing for pairing in undecided if not pairing.match_id]
            if self.round == self.rounds:
                self.stage = Stage.FINISHED
                if self.message.reachable:
                    self.message.post_again(now)  # the games have long pushed it out of sight
                return []
            self.pairings += self.format.pair(len(self.entrants), self.round + 1, self.current)
            self.round += 1

    def join(self, user_id: int, now: int) -> None:
        self.entrants.append(Entrant(user_id))
        self.message.redraw(now)

    def withdraw(self, entrant: Entrant, now: int) -> None:
        entrant.withdrawn = True
        if self.stage is Stage.SIGN_UP:
            self.entrants.remove(entrant)
        self.message.redraw(now)

    def cancel(self, now: int) -> None:
        self.stage, self.deadline = Stage.CANCELLED, None
        self.message.redraw(now)

    def erase_person(self, user_id: int) -> None:
        if entrant := self.entrant(user_id):
            entrant.user_id = ERASED
        if self.organiser_id == user_id:
            self.organiser_id = ERASED
