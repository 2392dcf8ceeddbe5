"""The commands and buttons of matches and tournaments. They translate, and decide nothing."""

from bot.commands.games import Games
from bot.commands.notices import FromNotices
from bot.commands.organising import Organising
from bot.commands.starts import Starts
from bot.commands.tournaments import Tournaments
from bot.commands.typed_moves import TypedMoves
from bot.interactions.feature import Core, Feature


def setup(core: Core) -> list[Feature]:
    return [
        Starts(core),
        Games(core),
        TypedMoves(core),
        FromNotices(core),
        Tournaments(core),
        Organising(core),
    ]
