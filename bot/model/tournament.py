"""A tournament, from its sign-up to its final standings."""

from collections import Counter
from dataclasses import dataclass, field, replace
from enum import StrEnum

from bot.model.clock import DAY, HOUR, MINUTE, SECOND, TIME_CONTROLS, Moment, has_passed
from bot.model.crosstable import Crosstable, Entrant, Intervention, InterventionKind, Pairing, Standing
from bot.model.formats import Format
from bot.model.formats.base import max_rounds
from bot.model.item import Item
from bot.model.people import ERASED
from bot.model.standings import standings
from bot.model.weekly import Weekly, local_time

SIGN_UP_TIME = 7 * DAY
LATE_START = HOUR  # for which a weekly event waits, if too few have joined in time
TRY_PAIRING_EVERY = 10 * SECOND  # while two are free who may not meet yet
TIME_TO_RESUME = 2 * MINUTE  # the next round waits this long for someone who has just been paused
STARTED_AT_ONCE = 4  # games in one transaction, since every tap waits for it
MAX_THREADS = 40  # Discord lets a bot open only so many in a few minutes, so further games share them


class Stage(StrEnum):
    SIGN_UP = "sign_up"
    RUNNING = "running"
    FINISHED = "finished"
    CANCELLED = "cancelled"


class Closure(StrEnum):
    """Why a tournament did not run its course."""

    ENDED_EARLY = "ended_early"
    NO_PAIRING = "no_pairing"
    CANCELLED = "cancelled"
    LAPSED = "lapsed"
    UNREACHABLE = "unreachable"  # its games could not be shown or played

    @property
    def stage(self) -> Stage:
        return Stage.FINISHED if self in (Closure.ENDED_EARLY, Closure.NO_PAIRING) else Stage.CANCELLED


class OrganiserWarning(StrEnum):
    """Whether the organiser has heard that Discord keeps refusing the tournament's boards."""

    DUE = "due"
    SENT = "sent"


@dataclass(kw_only=True)
class Tournament(Item):
    """Its deadline is when the sign-up starts or lapses, and later when an arena's time is up."""

    organiser_id: int
    format: Format
    stage: Stage = Stage.SIGN_UP
    title: str | None = None
    rules: str
    clock: str
    rated: bool
    starts_at: int | None = None
    weekly: Weekly | None = None
    set_rounds: int | None = None  # by the organiser, or else at the start
    minutes: int | None = None  # of an arena
    threads: bool  # whether the bot may open them
    thread_ids: list[int] = field(default_factory=list)
    round: int = 0
    pair_at: int | None = None
    entrants: list[Entrant] = field(default_factory=list)  # strongest first once it runs, then latecomers
    removed: list[int] = field(default_factory=list)  # people who may not join again, until it is over
    acts: list[Intervention] = field(default_factory=list)
    warning: OrganiserWarning | None = None  # set for as long as its boards are refused
    pairings: list[Pairing] = field(default_factory=list)
    closure: Closure | None = None
    ended_at: int | None = None

    @property
    def due_at(self) -> int | None:
        return min(filter(None, (self.deadline, self.pair_at)), default=None)

    @property
    def active(self) -> bool:
        return self.stage in (Stage.SIGN_UP, Stage.RUNNING)

    @property
    def is_live(self) -> bool:
        return TIME_CONTROLS[self.clock].bank > 0

    @property
    def starts_by_itself(self) -> bool:
        return self.stage is Stage.SIGN_UP and self.starts_at == self.deadline

    @property
    def people(self) -> set[int]:
        return {entrant.user_id for entrant in self.entrants}

    @property
    def involved(self) -> set[int]:
        """Everyone whom it names."""
        in_acts = (user_id for act in self.acts for user_id in (act.by_id, act.user_id or ERASED))
        return {self.organiser_id, *self.people, *self.removed, *in_acts} - {ERASED}

    @property
    def rounds(self) -> int:
        """No more are promised than can be played without two players meeting twice."""
        field_size = max(2, len(self.entrants))
        return min(self.set_rounds or self.format.rounds(field_size), max_rounds(field_size))

    @property
    def has_games_to_come(self) -> bool:
        return self.round < self.rounds if self.format.has_rounds else self.deadline is not None

    @property
    def current(self) -> list[Pairing]:
        return [pairing for pairing in self.pairings if pairing.round == self.round]

    @property
    def undecided(self) -> list[Pairing]:
        return [pairing for pairing in self.pairings if not pairing.half_points]

    @property
    def crosstable(self) -> Crosstable:
        return Crosstable(self.entrants, self.pairings, self.rounds)

    @property
    def first_place(self) -> list[Standing]:
        """Those who have won it, once it has finished."""
        return [row for row in self.standings() if row.place == 1] if self.stage is Stage.FINISHED else []

    def entrant(self, user_id: int) -> Entrant | None:
        return next((entrant for entrant in self.entrants if entrant.user_id == user_id), None)

    def is_in(self, user_id: int) -> bool:
        return (entrant := self.entrant(user_id)) is not None and not entrant.withdrawn

    def is_knocked_out(self, user_id: int) -> bool:
        latest = self.latest_pairing(user_id)
        if self.format.scores_points or not (latest and latest.half_points):
            return False
        return latest.winner is None or self.entrants[latest.winner].user_id != user_id

    def is_still_in_knockout(self, user_id: int) -> bool:
        return not self.format.scores_points and self.is_in(user_id) and not self.is_knocked_out(user_id)

    def latest_pairing(self, user_id: int) -> Pairing | None:
        own = {index for index, entrant in enumerate(self.entrants) if entrant.user_id == user_id}
        return next((each for each in reversed(self.pairings) if own.intersection(each.seated)), None)

    def pairing_of(self, match_id: int) -> Pairing | None:
        return next((each for each in reversed(self.pairings) if each.match_id == match_id), None)

    def players(self, pairing: Pairing) -> list[int | None]:
        """Return the ids of X and O, with None for a bye and for someone who has left or is paused."""
        seated = (None if index is None else self.entrants[index] for index in (pairing.x, pairing.o))
        return [entrant.user_id if entrant and entrant.is_available else None for entrant in seated]

    def standings(self) -> list[Standing]:
        has_winner = self.stage is not Stage.CANCELLED
        return standings(self.format, self.crosstable, over=not self.active, has_winner=has_winner)

    def has_place_to_lose(self, user_id: int) -> bool:
        entrant = self.entrant(user_id)
        return self.stage is Stage.RUNNING and entrant is not None and not entrant.unplaced

    def would_strike_out(self, user_id: int, *, resigning: bool) -> bool:
        """Whether someone's games would count for nobody if they went now, perhaps resigning one more."""
        entrants = [
            replace(each, withdrawn=each.withdrawn or each.user_id == user_id) for each in self.entrants
        ]
        latest = self.latest_pairing(user_id)
        pairings = [
            replace(each, half_points=[1, 1]) if resigning and each is latest else each
            for each in self.pairings
        ]
        struck_out = self.format.struck_out(Crosstable(entrants, pairings))
        return self.stage is Stage.RUNNING and any(entrants[index].user_id == user_id for index in struck_out)

    def join(self, user_id: int, now: int) -> None:
        """Add someone, or bring them back with the score that they had."""
        if entrant := self.entrant(user_id):
            entrant.withdrawn = entrant.paused = False
        else:
            self.entrants.append(Entrant(user_id, unplaced=any(act.by_id == user_id for act in self.acts)))
        self._changed(now)

    def pause(self, entrant: Entrant, now: int) -> None:
        entrant.paused = True
        self._changed(now)

    def withdraw(self, entrant: Entrant, now: int, *, for_good: bool = False) -> None:
        entrant.withdrawn = True
        if for_good:
            self.removed.append(entrant.user_id)
        if self.stage is Stage.SIGN_UP:
            self.entrants.remove(entrant)
        self._changed(now)

    def intervene(self, kind: InterventionKind, by_id: int, now: int, user_id: int | None = None) -> None:
        """Record an act after the start. Whoever can change the result this way has no place in it."""
        if self.stage is Stage.RUNNING:
            self.acts.append(Intervention(kind=kind, by_id=by_id, made_at=now, user_id=user_id))
            if entrant := self.entrant(by_id):
                entrant.unplaced = True

    def miss_start(self, now: int) -> None:
        """It could not start on time, so the sign-up stays open for the organiser to start."""
        self.deadline = now + (LATE_START if self.weekly else SIGN_UP_TIME)
        self.message.redraw(now)

    def set_title(self, title: str | None, now: int) -> None:
        self.title = title
        self.message.redraw(now)

    def set_start(self, starts_at: int | None, now: int) -> None:
        """A weekly event moves for good. Without a start it cannot repeat."""
        self.starts_at, self.deadline = starts_at, starts_at or now + SIGN_UP_TIME
        self.set_weekly(self.weekly.zone if self.weekly else None, now)

    def set_weekly(self, zone: str | None, now: int) -> None:
        if zone and self.starts_at:
            self.weekly = Weekly(zone, local_time(self.starts_at, zone), self.format.key, self.set_rounds)
        else:
            self.weekly = None
        self.message.redraw(now)

    def settle_week(self) -> Weekly:
        """Count a weekly event that is over as played or not."""
        assert self.weekly
        was_played = any(each.was_played for each in self.pairings)
        self.weekly = self.weekly._replace(
            unplayed=0 if was_played else self.weekly.unplayed + 1, is_followed=True
        )
        return self.weekly

    def start(self, seeded: list[Entrant], now: int) -> None:
        self.entrants, self.stage, self.format = seeded, Stage.RUNNING, self.format.for_field(len(seeded))
        self.set_rounds, self.pair_at = self.rounds, now
        self.deadline = now + self.minutes * MINUTE if self.minutes else None
        self.message.redraw(now)

    def advance(self, now: int) -> list[Pairing]:
        """If it is time, decide byes and forfeits and pair whoever can be. Return the games to start now."""
        if self.stage is not Stage.RUNNING or not has_passed(self.due_at, now):
            return []
        self.pair_at = None
        if has_passed(self.deadline, now):
            self.deadline = None
            self.message.redraw(now)
        self._decide_walkovers(now)
        while self._pair(now):
            self._decide_walkovers(now)
        waiting = [pairing for pairing in self.undecided if not pairing.match_id]
        if len(waiting) > STARTED_AT_ONCE:
            self.pair_at = now
        return waiting[:STARTED_AT_ONCE]

    def reuse_thread(self, pairing: Pairing) -> None:
        """Give a new game a thread that is free: if possible, the one where one of its players just was."""
        taken = {each.thread_id for each in self.undecided if each.match_id}
        players = set(pairing.seated)
        theirs = (each.thread_id for each in reversed(self.pairings) if players.intersection(each.seated))
        free = (each for each in (*theirs, *self.thread_ids) if each in self.thread_ids and each not in taken)
        pairing.thread_id = next(free, None)

    def link(self, pairing: Pairing, match_id: int) -> None:
        pairing.match_id = match_id

    def record(self, match_id: int, half_points: list[int], now: int, *, forfeit: bool = False) -> None:
        """Enter a game's result. With `forfeit`, whoever scored nothing never came, or was removed.

        Where the format allows it they are paused. Elsewhere, each round gives them another chance to come.
        """
        pairing = self.pairing_of(match_id)
        assert pairing
        for index, scored in zip(pairing.seated, half_points, strict=True):
            self.entrants[index].paused |= forfeit and not scored and self.format.takes_latecomers
        pairing.abandoned, pairing.ended_at = forfeit, now
        self.format.record(pairing, half_points)
        self._changed(now)

    def replay(self, match_id: int, now: int) -> None:
        """Have a pairing played again, since its game was stopped without a result."""
        pairing = self.pairing_of(match_id)
        assert pairing
        pairing.match_id = None
        self._changed(now)

    def close(self, why: Closure | None, now: int) -> None:
        self.stage, self.closure, self.ended_at = why.stage if why else Stage.FINISHED, why, now
        self.deadline = self.pair_at = self.warning = None
        self.removed, self.message.reachable = [], True  # an old refusal is no reason to hide the result
        out_of_sight = not (self.threads and self.is_live)  # under its own games, or under days of talk
        if self.stage is Stage.FINISHED and out_of_sight:
            self.message.post_again(now)
        else:
            self.message.redraw(now)

    def void_unplayed_round(self) -> None:
        """A round that was stopped before any game had a result gives no points for byes and forfeits."""
        if not any(each.match_id and each.half_points for each in self.current):
            for pairing in self.current:
                pairing.half_points = None

    def fix_standings(self) -> None:
        for row in self.standings():
            row.entrant.final = row.place, row.score, row.tie_break

    def set_warning(self, warning: OrganiserWarning | None, now: int) -> None:
        self.warning, self.message.reachable = warning, True
        self.message.redraw(now)

    def mark_warned(self) -> None:
        self.warning = self.warning and OrganiserWarning.SENT

    def lose_channel(self, moment: Moment, *, gone: bool, last_seen: int | None = None) -> None:
        """A result that cannot be posted is shown in the old message. An edit needs fewer permissions."""
        if self.message.id and self.message.post_at is not None:
            self.message.post_at = None
        else:
            super().lose_channel(moment, gone=gone)

    def allow_threads(self, allowed: bool, now: int) -> None:
        if self.threads != allowed:
            self.threads = allowed
            self.message.redraw(now)

    def assign_thread(self, match_id: int, opened: int | None) -> int | None:
        """Give a game a thread that was opened for it, or else the quietest one. Return which, if any."""
        if opened:
            self.thread_ids.append(opened)
        games = Counter(each.thread_id for each in self.undecided)
        thread_id = opened or min(self.thread_ids, key=lambda each: games[each], default=None)
        if pairing := self.pairing_of(match_id):
            pairing.thread_id = thread_id
        return thread_id

    def lose_thread(self, thread_id: int) -> None:
        self.thread_ids = [each for each in self.thread_ids if each != thread_id]

    def erase_person(self, user_id: int) -> None:
        """Someone who was removed, or gave up their place, stays shut out for as long as it runs."""
        if self.active and user_id not in self.removed and any(act.by_id == user_id for act in self.acts):
            self.removed.append(user_id)
        if entrant := self.entrant(user_id):
            entrant.user_id = ERASED
        for act in self.acts:
            act.by_id = ERASED if act.by_id == user_id else act.by_id
            act.user_id = ERASED if act.user_id == user_id else act.user_id
        if self.organiser_id == user_id:
            self.organiser_id, self.title = ERASED, None

    def _changed(self, now: int) -> None:
        if self.stage is Stage.RUNNING:
            self._pair_by(now + self.format.breather)
        self.message.redraw(now)

    def _pair_by(self, time: int) -> None:
        self.pair_at = min(time, self.pair_at or time)

    def _decide_walkovers(self, now: int) -> None:
        for pairing in self.undecided:
            if not (pairing.match_id or all(players := self.players(pairing))):
                pairing.half_points, pairing.ended_at = [2 * bool(user_id) for user_id in players], now
                self.message.redraw(now)

    def _resume_by(self) -> int:
        """Return until when the next round waits for those who have just missed a game of this one."""
        paused = {index for index, each in enumerate(self.entrants) if each.paused and not each.withdrawn}
        missed = (
            each.ended_at + TIME_TO_RESUME
            for each in self.current
            if each.abandoned and paused.intersection(each.seated) - {each.winner}
        )
        return max(missed, default=0) if self.format.has_rounds else 0

    def _pair(self, now: int) -> bool:
        """Return whether there are new pairings. If there can be no more, this ends the tournament."""
        if self.undecided and (self.format.has_rounds or not self.has_games_to_come):
            return False
        if not self.has_games_to_come:
            self.close(None, now)
        elif (resume_by := self._resume_by()) > now:
            self._pair_by(resume_by)
        elif pairings := self.format.pair(self.crosstable, self.round + 1, now):
            self.pairings, self.round = self.pairings + pairings, self.round + 1
            self.message.reachable = True  # each round tries again, after a refusal
            self.message.redraw(now)
            return True
        elif self.format.has_rounds:
            self.close(Closure.NO_PAIRING, now)
        elif len(self.crosstable.free) >= 2:
            self._pair_by(now + TRY_PAIRING_EVERY)
        return False
