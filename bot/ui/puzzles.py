"""A puzzle's private panel, and a server's table of streaks."""

from functools import partial

from discord import ButtonStyle

from bot.i18n import Speaker
from bot.model.clock import DAY
from bot.model.grid import grid_name
from bot.model.people import Person, mention
from bot.model.puzzles import Mode, Solver, State
from bot.service.learning.puzzles import Guess, Progress
from bot.ui import actions, words
from bot.ui import board as boards
from bot.ui.panel import Panel, button, small
from uttt import Move, Rules, format_moves

TABLE_ROWS = 10


def puzzle_panel(
    _: Speaker,
    progress: Progress,
    *,
    picked: int | None = None,
    guess: Guess | None = None,
    line: list[Move] | None = None,
) -> Panel:
    attempt, puzzle, position = progress.attempt, progress.puzzle, progress.position
    side, daily = puzzle.game.position.turn, attempt.mode is Mode.DAILY
    title = _("Daily puzzle: {side} wins in {count}", side=side, count=puzzle.wins_in)
    if not daily:
        title = _("{side} wins in {count}", side=side, count=puzzle.wins_in)
    panel = Panel(colour=words.SIDE_COLOURS[side]).text(
        f"### {title}",
        small(_("Difficulty {number}", number=puzzle.difficulty), *_standing(_, progress)),
        small(None if puzzle.rules == "standard" else words.rules(_, Rules.parse(puzzle.rules))),
    )
    if attempt.state is not State.OPEN:
        boards.add_position(_, panel, position, [progress.theme], better=line[0] if line else None)
        return _add_ending(_, panel, progress, line)
    board = boards.board_in_play(position, picked)
    boards.add_position(_, panel, position, [progress.theme], picked=board)
    where = _("Pick a board, then a cell.")
    if board:
        where = _("Play on the {board} board.", board=grid_name(board))
    panel.text(
        _comment(_, guess) if guess else None,
        _.plural(
            "**Win the game with this move.**", "**Win the game within {count} moves.**", progress.moves_left
        )
        + f" {where}",
    )
    key = attempt.mode, attempt.revision
    pick = partial(actions.PUZZLE_BOARD, *key)
    boards.add_pad(panel, position, board, pick, partial(actions.PUZZLE_MOVE, *key))
    back = button(_("Back"), pick(0)) if boards.can_go_back(position, board) else None
    return panel.row(back, button(_("Show the solution"), actions.PUZZLE_SOLUTION(*key)))


def _standing(_: Speaker, progress: Progress) -> list[str]:
    solver = progress.solver
    if progress.attempt.mode is Mode.DAILY:
        return [_streak(_, solver.streak_on(progress.today)), _("best {count}", count=solver.best_streak)]
    return [
        _("Your puzzle rating {number}", number=solver.rating),
        _("{count} in a row", count=solver.run),
        _("best {count}", count=solver.best_run),
    ]


def _streak(_: Speaker, days: int) -> str:
    return _.plural("Streak: {count} day", "Streak: {count} days", days)


def _comment(_: Speaker, guess: Guess) -> str:
    if guess.wins:
        return _("✅ {move} is right. The defence is {answer}.", move=guess.move, answer=guess.answer)
    if guess.answer is None:
        return _("❌ {move} ends the game without a win. Try another move.", move=guess.move)
    return _(
        "❌ After {move}, the answer {answer} leaves you no win in time. Try another move.",
        move=guess.move,
        answer=guess.answer,
    )


def _add_ending(_: Speaker, panel: Panel, progress: Progress, line: list[Move] | None) -> Panel:
    attempt = progress.attempt
    if attempt.state is State.SOLVED:
        verdict = _("🏆 **Solved!**")
    elif line:
        verdict = _(
            "The winning move is {move}, with the star. The whole line: {line}.",
            move=line[0],
            line=format_moves(line),
        )
    else:
        verdict = _("You have seen the solution to this one.")
    if attempt.mode is Mode.ENDLESS:
        return panel.text(verdict).row(
            button(_("Next puzzle"), actions.OPEN_PUZZLE(Mode.ENDLESS), ButtonStyle.primary)
        )
    panel.text(
        verdict, small(_("The next daily puzzle comes {when}.", when=words.relative((attempt.day + 1) * DAY)))
    )
    return panel.row(button(_("More puzzles"), actions.OPEN_PUZZLE(Mode.ENDLESS), ButtonStyle.primary))


def streaks_panel(
    _: Speaker, solvers: list[Solver], names: dict[int, Person], asker_id: int, today: int
) -> Panel:
    def line(solver: Solver, name: str) -> str:
        place = 1 + sum(other.streak > solver.streak for other in solvers)
        return f"**{place}.** {name} · {_streak(_, solver.streak)}" + (
            " ✅" if solver.last_day == today else ""
        )

    panel = Panel(colour=words.ORANGE).text(
        "### " + _("Daily puzzle streaks"),
        *(line(solver, words.listed_name(_, names, solver.user_id)) for solver in solvers[:TABLE_ROWS]),
        small(_("✅ has solved today's")) if solvers else _("Nobody has a streak yet."),
    )
    for solver in solvers[TABLE_ROWS:]:
        if solver.user_id == asker_id:
            panel.text(_("Your place:"), line(solver, mention(asker_id)))
    return panel.row(button(_("Today's puzzle"), actions.OPEN_PUZZLE(Mode.DAILY), ButtonStyle.primary))
