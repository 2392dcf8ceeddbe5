"""The daily puzzle and the endless run."""

import hashlib
import random
from dataclasses import dataclass
from functools import cache

from bot.errors import PlayerError, StaleError
from bot.features.puzzles.model import Attempt, Mode, Solve, Solver, State
from bot.features.puzzles.queries import Solvers, Subscriptions
from bot.features.puzzles.service import company
from bot.model import elo
from bot.model.clock import DAY, HOUR
from bot.model.people import Person
from bot.service import hooks
from bot.service.context import Request
from bot.storage.database import Transaction
from uttt import Move, Position, format_moves, parse_moves
from uttt_ai.coach import Puzzle, defence, puzzles, solution, wins_in_time

DAILY_LENGTHS = (2, 3)
NEAREST = 12  # the endless run draws from this many unseen puzzles closest to the solver's rating
MAX_SEEN = 600
FIRST_STEP, SMALLEST_STEP = 200, 40  # Elo's K, which shrinks as the rating settles
LONG_OUTAGE = 6 * HOUR  # a shorter one leaves most of the day for its puzzle


@dataclass(frozen=True)
class Progress:
    """How far someone has come in one puzzle."""

    solver: Solver
    attempt: Attempt
    puzzle: Puzzle
    theme: str
    today: int
    reminded: bool  # of each daily puzzle

    @property
    def position(self) -> Position:
        position = self.puzzle.game.position
        for move in parse_moves(self.attempt.moves):
            position = position.play(move)
        return position

    @property
    def moves_left(self) -> int:
        return self.puzzle.wins_in - len(self.attempt.moves.split()) // 2

    @property
    def has_stake(self) -> bool:
        """Whether seeing the solution would cost the day's streak, or end a run."""
        return self.attempt.mode is Mode.DAILY or self.solver.run > 0

    @property
    def solve(self) -> Solve:
        """How a solved daily puzzle went."""
        return Solve(self.attempt.day, self.attempt.slips, self.solver.streak)


@dataclass(frozen=True)
class Guess:
    move: Move
    wins: bool
    answer: Move | None  # the defence, unless the move ended the game


@cache
def _by_id() -> dict[str, Puzzle]:
    return {puzzle.id: puzzle for puzzle in puzzles()}


def of_day(day: int) -> Puzzle:
    suitable = [each for each in puzzles() if each.rules == "standard" and each.wins_in in DAILY_LENGTHS]
    suitable.sort(key=lambda puzzle: hashlib.sha256(puzzle.id.encode()).digest())
    return suitable[day % len(suitable)]


def _matched(solver: Solver, rules: str) -> Puzzle:
    pool, seen = [each for each in puzzles() if each.rules == rules], set(solver.seen)
    pool = [each for each in pool if each.id not in seen] or pool
    wanted = 0 if solver.is_new else solver.rating
    return random.choice(sorted(pool, key=lambda each: abs(each.difficulty - wanted))[:NEAREST])


async def rating_of(tx: Transaction, user_id: int) -> int | None:
    """Their puzzle rating, or None if they have never tried a rated puzzle."""
    solver = await Solvers(tx).solver(user_id)
    return solver.rating if solver.tried else None


@hooks.was_down.listen
async def excuse_outage(tx: Transaction, since: int, until: int) -> None:
    """People solve in any server or DM, so one shard's outage excuses everyone."""
    if until - since >= LONG_OUTAGE:
        solvers = await Solvers(tx).streaks(since // DAY)
        for solver in solvers:
            solver.excuse(since // DAY, until // DAY)
        await Solvers(tx).save_all(solvers)


async def _after_any_outage(request: Request) -> None:
    """The first request after an outage can arrive before the streaks have been excused."""
    if request.refund_downtime:
        await request.refund_downtime()


async def open_puzzle(
    request: Request, mode: Mode | None, rules: str | None = None, *, giving_up: int | None = None
) -> Progress:
    """Return the puzzle under way in this mode, or else a new one.

    With no mode it is the daily one, except that naming rules implies the endless run, and that a newcomer
    warms up with an easy one. A puzzle under other rules stays if leaving would count as failing it, unless
    `giving_up` is its revision.
    """
    if mode is Mode.DAILY and rules not in (None, "standard"):
        raise PlayerError("The daily puzzle has standard rules. Other rules are for the endless run.")
    await _after_any_outage(request)
    today, user_id = request.now // DAY, request.user_id
    async with request.db.write(request.origin.server_id or user_id) as tx:
        await tx.people.lock(user_id)
        if giving_up is not None:
            await _load(tx, request, Mode.ENDLESS, giving_up)
        solver = await Solvers(tx).solver(user_id)
        mode = mode or (Mode.ENDLESS if rules or solver.is_new else Mode.DAILY)
        attempt = await Solvers(tx).attempt(user_id, mode)
        puzzle = _by_id().get(attempt.puzzle_id)
        is_at_stake = mode is Mode.ENDLESS and attempt.state is State.OPEN and not attempt.slips
        if mode is Mode.DAILY:
            carry_on = attempt.day == today
        else:
            carry_on = attempt.state is State.OPEN and puzzle is not None and rules in (None, puzzle.rules)
            carry_on |= is_at_stake and giving_up is None
        if puzzle is None or not carry_on:
            if puzzle and is_at_stake:
                _rate(solver, puzzle, solved=False)  # or changing the rules would skip a hard one for free
            rules = rules or (puzzle.rules if puzzle else "standard")
            puzzle = of_day(today) if mode is Mode.DAILY else _matched(solver, rules)
            solver.seen = [*solver.seen[1 - MAX_SEEN :], puzzle.id]
            attempt = Attempt(
                user_id=user_id, mode=mode, revision=attempt.revision + 1, puzzle_id=puzzle.id, day=today
            )
            await Solvers(tx).save(solver, attempt)
        if request.origin.server_id:
            await Solvers(tx).enrol(request.origin.server_id, user_id, today)
            await request.remember_actor(tx)
        return await _progress(tx, request, solver, attempt)


async def _load(tx: Transaction, request: Request, mode: Mode, revision: int) -> Progress:
    attempt = await Solvers(tx).attempt(request.user_id, mode)
    if attempt.revision != revision or attempt.state is not State.OPEN or attempt.puzzle_id not in _by_id():
        raise StaleError(
            "This puzzle has moved on since that button was drawn. Open it again with `/puzzle`."
        )
    return await _progress(tx, request, await Solvers(tx).solver(request.user_id), attempt)


async def _progress(tx: Transaction, request: Request, solver: Solver, attempt: Attempt) -> Progress:
    theme = (await tx.people.player(solver.user_id)).theme
    reminder = await Subscriptions(tx).reminder(solver.user_id)
    return Progress(
        solver, attempt, _by_id()[attempt.puzzle_id], theme, request.now // DAY, reminder is not None
    )


async def solved_daily(request: Request) -> Progress:
    async with request.db.read() as tx:
        attempt = await Solvers(tx).attempt(request.user_id, Mode.DAILY)
        if attempt.state is not State.SOLVED or attempt.puzzle_id not in _by_id():
            raise PlayerError("Solve the daily puzzle first: `/puzzle` opens it.")
        return await _progress(tx, request, await Solvers(tx).solver(request.user_id), attempt)


async def claim_post(request: Request, day: int) -> bool:
    """Return whether that day's solve is still to be posted, and note that it is posted now."""
    async with request.db.write(request.user_id) as tx:
        solver = await Solvers(tx).solver(request.user_id)
        if not solver.shared_day < day <= solver.last_day:
            return False
        solver.shared_day = day
        await Solvers(tx).save_all([solver])
        return True


async def release_post(request: Request, day: int) -> None:
    """Discord did not take the post, so it may be tried again."""
    async with request.db.write(request.user_id) as tx:
        solver = await Solvers(tx).solver(request.user_id)
        if solver.shared_day == day:
            solver.shared_day = day - 1
            await Solvers(tx).save_all([solver])


async def current(request: Request, mode: Mode, revision: int) -> Progress:
    async with request.db.read() as tx:
        return await _load(tx, request, mode, revision)


def judge(progress: Progress, move: Move) -> Guess:
    """Every move that wins in time is right. This searches, so call it off the event loop."""
    after, left = progress.position.play(move), progress.moves_left - 1
    return Guess(move, wins_in_time(after, left), None if after.outcome else defence(after, left))


def winning_line(progress: Progress) -> list[Move]:
    """From where the attempt stands to the end. This searches too."""
    position, line = progress.position, []
    for left in range(progress.moves_left, 0, -1):
        for find, within in ((solution, left), (defence, left - 1)):
            if position.outcome is None:
                line.append(find(position, within))
                position = position.play(line[-1])
    return line


async def record(request: Request, seen: Progress, guess: Guess | None) -> Progress:
    """Store a guess; None is giving up."""
    await _after_any_outage(request)
    async with request.db.write(request.user_id) as tx:
        progress = await _load(tx, request, seen.attempt.mode, seen.attempt.revision)
        attempt, clean = progress.attempt, progress.attempt.slips == 0
        attempt.revision += 1
        if guess is None:
            attempt.state = State.SHOWN
        elif not guess.wins:
            attempt.slips += 1
        else:
            played = filter(None, (*parse_moves(attempt.moves), guess.move, guess.answer))
            attempt.moves = format_moves(played)
            attempt.state = State.SOLVED if progress.position.outcome else State.OPEN
        if attempt.mode is Mode.DAILY and attempt.state is State.SOLVED:
            progress.solver.extend_streak(attempt.day)
        elif attempt.mode is Mode.ENDLESS and clean and (attempt.slips or attempt.state is not State.OPEN):
            _rate(progress.solver, progress.puzzle, solved=attempt.state is State.SOLVED)
        await Solvers(tx).save(progress.solver, attempt)
        await company.note(tx, attempt, request.now)
        return progress


def _rate(solver: Solver, puzzle: Puzzle, *, solved: bool) -> None:
    expected = elo.expected(solver.rating, puzzle.difficulty)
    solver.rating += round(max(SMALLEST_STEP, FIRST_STEP / (1 + solver.tried / 4)) * (solved - expected))
    solver.tried += 1
    solver.run = solver.run + 1 if solved else 0
    solver.best_run = max(solver.best_run, solver.run)


async def table(request: Request, rows: int) -> tuple[list[Solver], dict[int, Person]]:
    """All of the server's unbroken streaks, and the names of the first `rows`."""
    if (server_id := request.origin.server_id) is None:
        raise PlayerError("The table of streaks belongs to servers that have added the bot.")
    await _after_any_outage(request)
    today = request.now // DAY
    async with request.db.read() as tx:
        own = await Solvers(tx).solver(request.user_id)
        solvers = await Solvers(tx).streaks(today, server_id)
    # The asker may have solved the puzzle in a DM or in another server.
    if own.streak_on(today) and own not in solvers:
        async with request.db.write(server_id) as tx:
            await Solvers(tx).enrol(server_id, request.user_id, today)
            await request.remember_actor(tx)
            solvers = await Solvers(tx).streaks(today, server_id)
    async with request.db.read() as tx:
        return solvers, await tx.people.names(server_id, (solver.user_id for solver in solvers[:rows]))
