"""A puzzle's private panel, and a server's table of streaks."""

from discord import ButtonStyle

from bot.i18n import Speaker
from bot.model.clock import DAY
from bot.model.people import Person, mention
from bot.model.puzzles import Mode, Solver, State
from bot.service.places import place_name
from bot.service.puzzles import Sitting, Try
from bot.ui import board as boards
from bot.ui import words
from bot.ui.panel import Panel, button, small
from uttt import Move, Rules, format_moves

TABLE_ROWS = 10


def puzzle_panel(
    _: Speaker,
    sitting: Sitting,
    *,
    picked: int | None = None,
    tried: Try | None = None,
    line: list[Move] | None = None,
) -> Panel:
    attempt, puzzle, position = sitting.attempt, sitting.puzzle, sitting.position
    side, daily = puzzle.game.position.turn, attempt.mode is Mode.DAILY
    title = _("Daily puzzle: {side} wins in {count}", side=side, count=puzzle.wins_in)
    if not daily:
        title = _("{side} wins in {count}", side=side, count=puzzle.wins_in)
    panel = Panel(colour=words.SIDE_COLOURS[side]).text(
        f"### {title}",
        small(_("Difficulty {number}", number=puzzle.difficulty), *_standing(_, sitting)),
        small(None if puzzle.rules == "standard" else words.rules(_, Rules.parse(puzzle.rules))),
    )
    if attempt.state is not State.OPEN:
        boards.add_position(_, panel, position, [sitting.theme], better=line[0] if line else None)
        return _add_ending(_, panel, sitting, line)
    board = boards.board_in_play(position, picked)
    boards.add_position(_, panel, position, [sitting.theme], picked=board)
    where = _("Pick a board, then a cell.")
    if board:
        where = _("Play on the {board} board.", board=place_name(board))
    panel.text(
        _comment(_, tried) if tried else None,
        _.plural(
            "**Win the game with this move.**", "**Win the game within {count} moves.**", sitting.moves_left
        )
        + f" {where}",
    )
    key = attempt.mode, attempt.revision
    boards.add_pad(panel, position, board, "p", *key)
    back = button(_("Back"), "ppick", *key, 0) if boards.can_go_back(position, board) else None
    return panel.row(back, button(_("Show the solution"), "pshow", *key))


def _standing(_: Speaker, sitting: Sitting) -> list[str]:
    solver = sitting.solver
    if sitting.attempt.mode is Mode.DAILY:
        return [_streak(_, solver.streak_on(sitting.today)), _("best {count}", count=solver.best_streak)]
    return [
        _("Your puzzle rating {number}", number=solver.rating),
        _("{count} in a row", count=solver.run),
        _("best {count}", count=solver.best_run),
    ]


def _streak(_: Speaker, days: int) -> str:
    return _.plural("Streak: {count} day", "Streak: {count} days", days)


def _comment(_: Speaker, tried: Try) -> str:
    if tried.wins:
        return _("✅ {move} is right. The defence is {answer}.", move=tried.move, answer=tried.answer)
    if tried.answer is None:
        return _("❌ {move} ends the game without a win. Try another move.", move=tried.move)
    return _(
        "❌ After {move}, the answer {answer} leaves you no win in time. Try another move.",
        move=tried.move,
        answer=tried.answer,
    )


def _add_ending(_: Speaker, panel: Panel, sitting: Sitting, line: list[Move] | None) -> Panel:
    attempt = sitting.attempt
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
            button(_("Next puzzle"), "puzzle", Mode.ENDLESS, style=ButtonStyle.primary)
        )
    panel.text(
        verdict, small(_("The next daily puzzle comes {when}.", when=words.relative((attempt.day + 1) * DAY)))
    )
    return panel.row(button(_("More puzzles"), "puzzle", Mode.ENDLESS, style=ButtonStyle.primary))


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
    return panel.row(button(_("Today's puzzle"), "puzzle", Mode.DAILY, style=ButtonStyle.primary))
