"""A puzzle's private panel, and a server's table of streaks."""

from functools import partial
from typing import Any

from discord import ButtonStyle, ui

from bot.features.puzzles import buttons
from bot.features.puzzles.model import Mode, Solver, State
from bot.features.puzzles.screens.daily import daily_title, reminder_button, streak_line, todays_button
from bot.features.puzzles.service.puzzles import Guess, Progress
from bot.i18n import Speaker
from bot.model.clock import DAY
from bot.model.people import Person
from bot.ui import board as boards
from bot.ui import words
from bot.ui.panel import Panel, button, home_button, small
from uttt import Move, Rules, format_moves

TABLE_ROWS = 10


def _titled(_: Speaker, progress: Progress) -> Panel:
    puzzle, side = progress.puzzle, progress.puzzle.game.position.turn
    title = _.plural("{side} wins in {count} move", "{side} wins in {count} moves", puzzle.wins_in, side=side)
    if progress.attempt.mode is Mode.DAILY:
        title = daily_title(_, puzzle)
    elif len(progress.solver.seen) == 1:
        title = _.plural(
            "First, to warm up: {side} wins in {count} move",
            "First, to warm up: {side} wins in {count} moves",
            puzzle.wins_in,
            side=side,
        )
    return Panel(colour=words.SIDE_COLOURS[side]).text(
        f"### {title}",
        small(_("Difficulty {number}", number=puzzle.difficulty), *_standing(_, progress)),
        small(None if puzzle.rules == "standard" else words.rules(_, Rules.parse(puzzle.rules))),
    )


def puzzle_panel(
    _: Speaker,
    progress: Progress,
    *,
    picked: int | None = None,
    guess: Guess | None = None,
    line: list[Move] | None = None,
) -> Panel:
    """`guess` is the right move that led here, and `line` the solution of a puzzle that was given up."""
    attempt, position, panel = progress.attempt, progress.position, _titled(_, progress)
    if attempt.state is not State.OPEN:
        boards.add_position(_, panel, position, [progress.theme], better=line[0] if line else None)
        return _add_ending(_, panel, progress, line)
    board = boards.board_in_play(position, picked)
    boards.add_position(_, panel, position, [progress.theme], picked=board)
    panel.text(
        _("✅ {move} is right. The defence is {answer}.", move=guess.move, answer=guess.answer)
        if guess
        else None,
        f"{_task(_, progress.moves_left)} {boards.where_to_play(_, board)}",
    )
    key = attempt.mode, attempt.revision
    pick = partial(buttons.PUZZLE_BOARD, *key)
    boards.add_pad(panel, position, board, pick, partial(buttons.PUZZLE_MOVE, *key))
    back = button(_("Back"), pick(0), disabled=not boards.can_go_back(position, board))
    return panel.row(back, _solution_button(_, progress))


def _task(_: Speaker, moves_left: int) -> str:
    if moves_left == 1:
        return _("**Win the game with this move.**")
    return _.plural(
        "**Win the game within {count} move.**", "**Win the game within {count} moves.**", moves_left
    )


def _solution_button(_: Speaker, progress: Progress) -> ui.Button[Any]:
    action = buttons.ASK_FOR_SOLUTION if progress.has_stake else buttons.PUZZLE_SOLUTION
    return button(_("Show the solution"), action(progress.attempt.mode, progress.attempt.revision))


def refutation(_: Speaker, progress: Progress, *, guess: Guess) -> Panel:
    """The position after a wrong move, with the answer to it."""
    panel, attempt = _titled(_, progress), progress.attempt
    boards.add_position(_, panel, progress.position.play(guess.move), [progress.theme], reply=guess.answer)
    if guess.answer is None:
        panel.text(_("❌ {move} ends the game without a win. Try another move.", move=guess.move))
    else:
        panel.text(
            _(
                "❌ After {move}, the answer {answer} leaves you no win in time. Try another move.",
                move=guess.move,
                answer=guess.answer,
            ),
            boards.legend(_, progress.theme, played=guess.move, reply=guess.answer),
        )
    again = buttons.PUZZLE_BOARD(attempt.mode, attempt.revision, 0)
    return panel.row(button(_("Try again"), again, ButtonStyle.primary), _solution_button(_, progress))


def confirm_solution(_: Speaker, progress: Progress) -> Panel:
    key = progress.attempt.mode, progress.attempt.revision
    question = _("Show the solution? That ends your run.")
    if progress.attempt.mode is Mode.DAILY:
        question = _("Show the solution? This puzzle then no longer counts for your streak.")
    return (
        _titled(_, progress)
        .text(question)
        .row(
            button(_("Show it"), buttons.PUZZLE_SOLUTION(*key), ButtonStyle.danger),
            # It lies where "Show the solution" did, so that a double tap costs nothing.
            button(_("Keep trying"), buttons.PUZZLE_BOARD(*key, 0), ButtonStyle.primary),
        )
    )


def confirm_rules(_: Speaker, progress: Progress, rules: str) -> Panel:
    revision = progress.attempt.revision
    question = _(
        "Leave this puzzle for other rules? That lowers your puzzle rating and ends any run. "
        "Once you have finished it, changing costs nothing."
    )
    return (
        _titled(_, progress)
        .text(question)
        .row(
            # Translators: It leaves the puzzle unsolved. At most 16 characters.
            button(_("Change rules"), buttons.SWITCH_RULES(revision, rules), ButtonStyle.danger),
            button(_("Keep trying"), buttons.PUZZLE_BOARD(Mode.ENDLESS, revision, 0), ButtonStyle.primary),
        )
    )


def _forgiveness(_: Speaker) -> str | None:
    return small(_("A streak outlasts one missed day in seven, and days when I am offline."))


# Translators: "Best" is the longest streak or run so far.
def _standing(_: Speaker, progress: Progress) -> list[str]:
    solver = progress.solver
    if progress.attempt.mode is Mode.DAILY:
        rating, run, best = [], streak_line(_, solver.streak_on(progress.today)), solver.best_streak
    else:
        rating = [_("Your puzzle rating: {number}", number=solver.rating)]
        run = _.plural("{count} puzzle in a row", "{count} puzzles in a row", solver.run)
        best = solver.best_run
    # A newcomer is spared a line of zeros.
    return [*rating, run, _("Best: {number}", number=best)] if best else rating


def _add_ending(_: Speaker, panel: Panel, progress: Progress, line: list[Move] | None) -> Panel:
    attempt = progress.attempt
    if line:
        panel.text(
            _(
                "The winning move is {move}. The whole solution: {line}.",
                move=line[0],
                line=format_moves(line),
            ),
        )
    else:
        panel.text(_("🏆 **Solved!**"))
    todays = todays_button(_, warm_up=False)
    if attempt.mode is Mode.ENDLESS:
        following = button(_("Next puzzle"), buttons.OPEN_PUZZLE(Mode.ENDLESS), ButtonStyle.primary)
        return panel.row(following, None if progress.solver.last_day == progress.today else todays)
    share = None if line else button(_("Share"), buttons.SHARE_SOLVE(*progress.solve), ButtonStyle.success)
    if attempt.day < progress.today:
        return panel.text(small(_("A new day has begun, with a new puzzle."))).row(share, todays)
    panel.text(
        small(_("The next daily puzzle comes {when}.", when=words.relative((attempt.day + 1) * DAY))),
        _forgiveness(_) if progress.solver.streak_on(progress.today) else None,
    )
    more = button(_("More puzzles"), buttons.OPEN_PUZZLE(Mode.ENDLESS), ButtonStyle.primary)
    panel.row(share, more)
    return panel.row(None if progress.reminded else reminder_button(_, reminded=False), home_button(_))


def streaks_panel(
    _: Speaker, solvers: list[Solver], names: dict[int, Person], asker_id: int, today: int
) -> Panel:
    def line(solver: Solver, name: str) -> str:
        place = 1 + sum(other.streak > solver.streak for other in solvers)
        return f"**{place}.** {name} · {streak_line(_, solver.streak)}" + (
            " ✅" if solver.last_day == today else ""
        )

    panel = Panel(colour=words.ORANGE).text(
        "### " + _("Daily puzzle streaks"),
        *(line(solver, words.listed_name(_, names, solver.user_id)) for solver in solvers[:TABLE_ROWS]),
        small(_("✅ has solved today's puzzle")) if solvers else _("Nobody has a streak yet."),
        _forgiveness(_) if solvers else None,
    )
    for solver in solvers[TABLE_ROWS:]:
        if solver.user_id == asker_id:
            panel.text(_("Your place:"), line(solver, words.listed_name(_, names, asker_id)))
    return panel.row(todays_button(_, warm_up=True))
