"""The home card, from which everything is a tap away, and a server's greeting."""

from typing import Any

from discord import ButtonStyle, ui

from bot.features.home.service import Home
from bot.features.leaderboard import ALL_TIME, OWN_STATS, leaderboard_button
from bot.features.puzzles import FIRST_PUZZLE, POST_PUZZLES_HERE
from bot.i18n import Speaker
from bot.ui import actions, words
from bot.ui.challenges import challenge_summary
from bot.ui.panel import AppLink, Panel, button, policy_button, small
from bot.ui.prompts import continue_button

MAX_CHALLENGES = 4  # each is three of a message's 40 components


def home_panel(_: Speaker, home: Home, policy: str | None, *, has_commands: bool = True) -> Panel:
    origin, waiting = home.origin, len(home.waiting)
    if waiting:
        line = _.plural("{count} game waits for you.", "{count} games wait for you.", waiting)
    elif home.is_new:
        line = _("Nine boards in one game. New to it? **Learn** teaches it by playing.")
    else:
        line = _("Your next opponent is the AI at level **{level}**.", level=words.level(_, home.level))
    # Translators: The name of the game.
    panel = Panel(colour=words.BLUE).text("### " + _("Ultimate Tic-Tac-Toe"), line)
    if home.level != home.standing:
        panel.text(small(_("Your level: {level}", level=words.level(_, home.standing))))
    if home.rating.games:
        panel.text(small(_("Your rating against the AI: {number}", number=words.points(home.rating.points))))
    panel.row(
        continue_button(_, _("Continue"), home.waiting[0], origin) if waiting else None,
        button(
            _("Play"), actions.PLAY_LEVEL("", ""), ButtonStyle.secondary if waiting else ButtonStyle.primary
        ),
        button(_("Puzzle"), FIRST_PUZZLE()),
    )
    panel.row(button(_("Opponent"), actions.CHOOSE_AI()), button(_("My progress"), actions.OPEN_PROGRESS()))
    panel.row(button(_("Learn"), actions.OPEN_LESSON(0)), button(_("My stats"), OWN_STATS()))
    table = leaderboard_button(_, ALL_TIME) if origin.server_id else None
    panel.row(None if origin.alone else challenge_button(_), table)
    panel.row(button(_("The channel against the AI"), actions.PLAN_VOTING()) if origin.server_id else None)
    if home.challenges or home.own_challenge:
        panel.text(_("**Open challenges in this channel**"))
    for match in home.challenges[:MAX_CHALLENGES]:
        join = button(
            _.sense("an open challenge", "Join"), actions.JOIN_FROM_CARD(match.id), ButtonStyle.success
        )
        panel.section(challenge_summary(_, match), join)
    if own := home.own_challenge:
        panel.section(challenge_summary(_, own), button(_("Withdraw"), actions.ASK_TO_RESIGN_CHOSEN(own.id)))
    return panel.row(None if has_commands else AppLink(_), policy_button(_, policy))


def challenge_button(_: Speaker) -> ui.Button[Any]:
    return button(_("Challenge"), actions.CHOOSE_OPPONENT())


def greeting_panel(_: Speaker) -> Panel:
    panel = Panel(plain=True).text(
        _("**Thanks for adding Ultimate Tic-Tac-Toe!** Play the AI or each other, at one tap a move."),
        small(_("`/help` shows the way. Managers can use `/settings` to choose where games go.")),
    )
    play = button(_("Play"), actions.PLAY_LEVEL("", ""), ButtonStyle.primary)
    panel.row(play, challenge_button(_), button(_("Learn"), actions.OPEN_LESSON(0)))
    return panel.row(button(_("Managers: post a daily puzzle here"), POST_PUZZLES_HERE()))
