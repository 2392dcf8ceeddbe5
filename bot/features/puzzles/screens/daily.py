"""The daily puzzle outside its own panel: a shared solve, the reminder, and a server's post."""

from datetime import date, timedelta
from typing import Any

import discord
from babel.dates import format_date
from discord import ButtonStyle, ChannelType, ui

from bot.features.puzzles import buttons
from bot.features.puzzles.model import DailyPost, Mode, PostSolver, Solve
from bot.features.puzzles.service.company import MAX_NAMED, Company
from bot.features.puzzles.service.daily import DueReminder
from bot.i18n import Speaker
from bot.model.people import DEFAULT_THEME, Person
from bot.model.text import named
from bot.ui import board as boards
from bot.ui import words
from bot.ui.panel import Panel, button, small
from uttt_ai.coach import Puzzle


def todays_button(_: Speaker, *, warm_up: bool) -> ui.Button[Any]:
    """With `warm_up`, someone who has never tried a puzzle gets an easy one first."""
    action = buttons.FIRST_PUZZLE() if warm_up else buttons.OPEN_PUZZLE(Mode.DAILY)
    return button(_("Today's puzzle"), action, ButtonStyle.primary)


def streak_line(_: Speaker, days: int) -> str:
    return _.plural("Streak: {count} day", "Streak: {count} days", days)


def daily_title(_: Speaker, puzzle: Puzzle) -> str:
    return _.plural(
        "Daily puzzle: {side} wins in {count} move",
        "Daily puzzle: {side} wins in {count} moves",
        puzzle.wins_in,
        side=puzzle.game.position.turn,
    )


def shared_panel(_: Speaker, solve: Solve, sharer: Person) -> Panel:
    return Panel(plain=True).text(*_solve_lines(_, solve, sharer)).row(todays_button(_, warm_up=True))


def solve_as_text(_: Speaker, solve: Solve, sharer: Person) -> Panel:
    """It is pasted where the bot is not, so it names the game."""
    return Panel(plain=True).text(_("Ultimate Tic-Tac-Toe"), *_solve_lines(_, solve, sharer))


def _solve_lines(_: Speaker, solve: Solve, sharer: Person) -> list[str]:
    """They tell how the puzzle went, and nothing of its moves."""
    tries = "🟥" * min(solve.slips, 10) + "🟩"
    player = named(sharer.user_id, sharer.display_name)
    if solve.slips:
        title = _.plural(
            "🧩 **Daily puzzle:** {player}, solved in {count} try",
            "🧩 **Daily puzzle:** {player}, solved in {count} tries",
            solve.slips + 1,
            player=player,
        )
    else:
        title = _("🧩 **Daily puzzle:** {player}, solved at the first try", player=player)
    # A Discord timestamp would give one puzzle different dates in different time zones.
    day = format_date(date(1970, 1, 1) + timedelta(days=solve.day), locale=_.locale)
    return [title, f"{tries} · {day} · {streak_line(_, solve.streak)}"]


def reminder_panel(_: Speaker, due: DueReminder) -> Panel:
    streak = _.plural("Your streak is {count} day.", "Your streak is {count} days.", due.streak)
    panel = Panel(plain=True).text(
        _("🧩 Today's puzzle is ready.") + (f" {streak}" if due.streak else ""),
        small(_("This is the last reminder, since the others went unanswered.") if due.is_last else None),
    )
    return panel.row(todays_button(_, warm_up=False), reminder_button(_, reminded=not due.is_last))


def reminder_button(_: Speaker, *, reminded: bool) -> ui.Button[Any]:
    return button(
        _("Stop reminders") if reminded else _("Remind me daily"), buttons.SET_REMINDER(not reminded)
    )


def post_panel(_: Speaker, puzzle: Puzzle, company: Company) -> Panel:
    position = puzzle.game.position
    panel = Panel(colour=words.SIDE_COLOURS[position.turn]).text(f"### {daily_title(_, puzzle)}")
    boards.add_position(_, panel, position, [DEFAULT_THEME])
    streak = _.plural(
        "🔥 Solved here {count} day running", "🔥 Solved here {count} days running", company.streak
    )
    panel.text(
        _solvers(_, _("Solved by"), company.today, company),
        _solvers(_, _("Yesterday"), company.yesterday, company),
        streak if company.streak else None,
        small(_("Solve it from here, and your name and tries are listed. Your moves are not.")),
    )
    return panel.row(button(_("Today's puzzle"), buttons.SOLVE_FROM_POST(), ButtonStyle.primary))


def _solvers(_: Speaker, label: str, solvers: list[PostSolver], company: Company) -> str | None:
    entries = [
        _.plural(
            "{player} ({count} try)",
            "{player} ({count} tries)",
            each.tries or 0,
            player=words.listed_name(_, company.names, each.user_id),
        )
        for each in solvers[:MAX_NAMED]
    ]
    more = [f"+{len(solvers) - MAX_NAMED}"] if len(solvers) > MAX_NAMED else []
    return words.labelled(_, label, ", ".join(entries + more), bold=True) if solvers else None


def post_settings(_: Speaker, panel: Panel, post: DailyPost | None) -> None:
    why = _("I could not post there. Let me send messages and attach files, and choose it again.")
    panel.text(
        _("**Channel for the daily puzzle**"),
        small(f"<#{post.channel_id}>: {why}" if post and post.refused else None),
    )
    chosen = [discord.Object(post.channel_id)] if post and not post.refused else []
    panel.row(
        ui.ChannelSelect(
            custom_id=buttons.SET_PUZZLE_CHANNEL(),
            placeholder=_("None: I post nothing"),
            channel_types=[ChannelType.text, ChannelType.news],
            min_values=0,
            default_values=chosen,
        )
    )
