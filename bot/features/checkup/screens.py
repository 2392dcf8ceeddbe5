"""The messages that a test sends, and its summary."""

import discord

from bot import release
from bot.features.checkup.buttons import TEST_CHANNEL
from bot.features.checkup.model import Cause, Fault, Findings, Step
from bot.i18n import N_, Speaker
from bot.model.people import DEFAULT_THEME
from bot.ui import actions, board, words
from bot.ui.panel import Key, Panel, button, small
from uttt import BoardState, Game

_MOVES = ("55", "51", "15", "52")
# Translators: What a test of a channel has tried.
_STEPS = {
    Step.RESPONSE: N_("Answering a tap with a new picture"),
    Step.TOKEN_EDIT: N_("Editing that answer later"),
    Step.KEPT_PICTURE: N_("Keeping a picture through an edit"),
    Step.FOLLOW_UP: N_("A second answer, for everyone"),
    Step.POST: N_("Posting a picture"),
    Step.EMOJIS: N_("My own emojis on buttons"),
    Step.CHANNEL_EDIT: N_("Editing a post"),
    Step.MOVE: N_("Moving a board down"),
    Step.THREAD: N_("A private thread"),
    Step.DM: N_("A DM to you"),
    Step.CLEAN_UP: N_("Cleaning up"),
}
_CURES = {
    Cause.CLOSED_DMS: N_("Allow direct messages in this server's Privacy Settings, and do not block me."),
    Cause.AUTOMOD: N_("AutoMod blocked it. Exempt my role from that rule."),
    Cause.BUSY: N_("Discord is busy, or did not answer. Test again in a few minutes."),
    Cause.NO_THREADS_HERE: N_(
        "Only text channels have private threads. A tournament's boards would go here."
    ),
    Cause.NOT_TRIED: N_("Not tried, because an earlier step failed."),
    Cause.HAS_FALLBACK: N_("Games work without it. Send this summary to whoever runs this bot."),
    Cause.UNKNOWN: N_("Send this summary to whoever runs this bot."),
}
# Translators: Permissions, as Discord's settings name them.
_PERMISSIONS = {
    "view_channel": N_("View Channel"),
    "send_messages": N_("Send Messages"),
    "send_messages_in_threads": N_("Send Messages in Threads"),
    "attach_files": N_("Attach Files"),
    "create_private_threads": N_("Create Private Threads"),
}


def thread_name(_: Speaker) -> str:
    return _("Test this channel")


def notice(_: Speaker) -> Panel:
    """Return a plain message, which is how a challenge begins."""
    return Panel(plain=True).text(_("This is a test. It will be gone in a moment."))


def sample(_: Speaker, moves: int, *, keyed: bool = False) -> Panel:
    """Return a board after so many moves, so that each edit has another picture."""
    panel = notice(_)
    panel.plain = False
    board.add_position(_, panel, Game.from_moves(" ".join(_MOVES[:moves])).position, [DEFAULT_THEME])
    if keyed:
        (key := Key(label="5", custom_id=actions.HOME(), disabled=True)).state = BoardState.X
        panel.row(key)
    return panel


def summary_panel(_: Speaker, findings: Findings) -> Panel:
    """It has no mention, not even of a command, since a copy of one holds an id."""
    failed = any(fault and fault.cause is not Cause.NO_THREADS_HERE for fault in findings.values())
    panel = Panel(colour=words.BLUE).text(
        "### " + (_("Some things do not work here") if failed else _("Every test has passed")),
        *(_line(_, step, findings[step]) for step in Step),
        small(_("This summary holds no names or ids, so it can go into a bug report.")),
        small(f"uttt {release()}", f"discord.py {discord.__version__}"),
    )
    return panel.row(button(_("Test again"), TEST_CHANNEL()), button(_("Back"), actions.OPEN_SETTINGS()))


def _line(_: Speaker, step: Step, fault: Fault | None) -> str:
    if fault is None:
        return f"✅ {_(_STEPS[step])}"
    if fault.cause is Cause.PERMISSION:
        names = ", ".join(_(_PERMISSIONS[each]) for each in fault.permissions)
        cure = _("Allow me this in the channel's permissions: {names}.", names=names)
    else:
        cure = _(_CURES[fault.cause])
    sign = "⏭️" if fault.cause in (Cause.NOT_TRIED, Cause.NO_THREADS_HERE) else "❌"
    return f"{sign} {_(_STEPS[step])}\n{small(f'{cure} ({fault.answer})' if fault.answer else cure)}"
