"""The commands and buttons of matches and tournaments. They translate, and decide nothing."""

from functools import partial

from bot.commands.games import Games
from bot.commands.notices import FromNotices
from bot.commands.organising import Organising
from bot.commands.scheduling import Scheduling
from bot.commands.starts import Starts
from bot.commands.tournaments import Tournaments
from bot.commands.typed_moves import TypedMoves
from bot.commands.votes import Votes
from bot.delivery.announcements import announce
from bot.interactions.feature import Core, Feature
from bot.service import announcements, weekly


def setup(core: Core) -> list[Feature]:
    for kind in announcements.KINDS:
        core.timer.handle(kind, partial(announce, core.sender, core.context))
    core.timer.handle(weekly.SHOW_AGAIN, lambda chore: weekly.show_again(core.context(), chore))
    return [
        Starts(core),
        Games(core),
        TypedMoves(core),
        FromNotices(core),
        Tournaments(core),
        Organising(core),
        Scheduling(core),
        Votes(core),
    ]
