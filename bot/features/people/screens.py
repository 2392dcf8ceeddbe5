"""The panels of `/settings` and `/preferences`."""

import discord
from discord import ButtonStyle, ChannelType, ui

from bot.features.checkup import TEST_CHANNEL
from bot.features.leaderboard import ASK_TO_RESET_LEADERBOARD, EXPORT_LEADERBOARD, OPEN_HONOURS
from bot.features.people import buttons
from bot.features.people.service.preferences import MAX_BLOCKED
from bot.features.puzzles import DailyPost, post_settings, reminder_button
from bot.i18n import LANGUAGES, N_, Speaker, own_name
from bot.model.clock import TIME_CONTROLS
from bot.model.people import EVERYONE, TEXT_THEME, Notices, Player, Server
from bot.model.text import plain
from bot.ui import words
from bot.ui.forms import Field, Modal
from bot.ui.panel import Panel, button, home_button, menu, small
from uttt import ALL_RULES, Rules
from uttt.rules import OPTIONS

FOLLOW_DISCORD = "auto"
# Translators: How the board looks.
THEME_NAMES = {
    "dark": N_("Dark"),
    "light": N_("Light"),
    "contrast": N_("High contrast"),
    TEXT_THEME: N_("Text only, for screen readers"),
}
_NOTICE_NAMES = {
    Notices.CHANNEL: N_("Ping me in the channel"),
    Notices.DM: N_("Send me a DM"),
    Notices.OFF: N_("Off"),
}
_CHANNEL_TYPES = [ChannelType.text, ChannelType.news, ChannelType.forum, ChannelType.voice]


def settings_panel(
    _: Speaker, server: Server, post: DailyPost | None, existing: list[int], *, may_thread: bool
) -> Panel:
    panel = Panel(colour=words.BLUE)
    panel.text(
        "### " + _("Server settings"), small(_("A change is saved at once, and applies to new games."))
    )
    channels = [channel_id for channel_id in server.channels if channel_id in existing]
    if all_gone := bool(server.channels and not channels):
        gone = _("⚠️ The chosen channel is gone, so no game can start. Choose another.")
        panel.section(gone, button(_("Any channel"), buttons.ALLOW_ANY_CHANNEL()))
    panel.text(_("**Channels where games may start**")).row(
        ui.ChannelSelect(
            custom_id=buttons.SET_CHANNELS(),
            placeholder=_("No channel") if all_gone else _("Any channel"),
            channel_types=_CHANNEL_TYPES,
            min_values=0,
            max_values=25,
            default_values=[discord.Object(channel_id) for channel_id in channels],
        )
    )
    lacking = _(
        "I need the Create Public Threads permission for this. Until then, games stay in the channel."
    )
    panel.text(_("**Threads**"), small(lacking if server.threads and not may_thread else None))
    where = [("0", _("Play in the channel")), ("1", _("Open a thread for each game"))]
    panel.row(menu(where, buttons.SET_THREADS(), str(int(server.threads))))

    rules = Rules.parse(server.rules)
    goals = ((goal, _.capital(words.goal(_, goal))) for goal in OPTIONS["goal"])
    twists = (
        (f"{each.won}/{each.tied}", _.capital(words.clauses(_, words.twists(_, each))) or _("No extra rules"))
        for each in ALL_RULES
        if each.goal == rules.goal
    )
    panel.text(
        _("**Default rules**"),
        small(None if server.rules == "standard" else _("Only standard rules are rated.")),
    )
    panel.row(menu(goals, buttons.SET_GOAL(), rules.goal)).row(
        menu(twists, buttons.SET_TWISTS(), f"{rules.won}/{rules.tied}")
    )
    panel.text(_("**Default clock**"))
    panel.row(
        menu(((name, words.clock(_, name)) for name in TIME_CONTROLS), buttons.SET_CLOCK(), server.clock)
    )
    languages = [
        (FOLLOW_DISCORD, _("Automatic: the players' own, or the server's")),
        *((code, own_name(code)) for code in LANGUAGES),
    ]
    panel.text(_("**Language of shared messages**"))
    panel.row(menu(languages[:25], buttons.SET_LANGUAGE(), server.language or FOLLOW_DISCORD))
    zone = words.labelled(_, _("Time zone"), plain(server.time_zone or "–"), bold=True)
    panel.section(zone, button(_("Change"), buttons.ASK_FOR_TIME_ZONE()))
    post_settings(_, panel, post)
    panel.row(button(_("Test this channel"), TEST_CHANNEL()))
    return panel.row(
        button(_("Champion of the month…"), OPEN_HONOURS()),
        button(_("Export as CSV"), EXPORT_LEADERBOARD()),
        button(_("Reset the leaderboard…"), ASK_TO_RESET_LEADERBOARD(), ButtonStyle.danger),
    )


def time_zone_form(_: Speaker, server: Server) -> Modal:
    # Translators: Keep the examples as they are. At most 100 characters.
    examples = _("For the starts of events. Such as Europe/Berlin, New York or Tokyo.")
    return Modal(
        _("Server settings"),
        buttons.SET_TIME_ZONE(),
        Field(_("Time zone"), server.time_zone or "", 60, examples),
    )


def preferences_panel(_: Speaker, player: Player, blocked: set[int], *, reminded: bool) -> Panel:
    panel = Panel(colour=words.BLUE)
    panel.text("### " + _("Your preferences"), small(_("A change is saved at once, for every server.")))
    panel.text(_("**When a game waits for you, or ends while you are away**"))
    notices = ((value, _(name)) for value, name in _NOTICE_NAMES.items())
    panel.row(menu(notices, buttons.SET_NOTICES(), player.notices))
    panel.text(_("**Your board**"))
    themes = ((value, _(name)) for value, name in THEME_NAMES.items())
    panel.row(menu(themes, buttons.SET_THEME(), player.theme))
    panel.text(_("**Challenges**"))
    takes = [("0", _("From anyone")), ("1", _("From nobody"))]
    panel.row(menu(takes, buttons.SET_BLOCK_ALL(), str(int(EVERYONE in blocked))))
    panel.text(_("**Blocked from challenging you**"))
    panel.row(
        ui.UserSelect(
            custom_id=buttons.SET_BLOCKED(),
            placeholder=_("Block people…"),
            min_values=0,
            max_values=MAX_BLOCKED,
            default_values=[discord.Object(user_id) for user_id in sorted(blocked - {EVERYONE})],
        )
    )
    return panel.row(reminder_button(_, reminded=reminded), home_button(_))
