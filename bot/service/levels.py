"""The AI's levels, and where someone stands on their ladder, which follows from their results alone."""

from bot.errors import PlayerError
from bot.model.item import Item
from bot.model.match import Match
from bot.model.people import Player
from bot.model.seat import Ai
from bot.settings import ADAPTIVE, Settings
from bot.storage.database import Transaction
from uttt import Side
from uttt_ai import LEVELS, ORLIN, Level, find_level, level_at

DEFAULT = "easy"
QUICK_REPLY_MS = 500
FIRST_STEP = 1.0
SMALLEST_STEP = 0.25
LOSSES_IN_A_ROW = 2  # after which something easier is offered


def ladder(settings: Settings) -> list[str]:
    """The levels of fixed strength, weakest first."""
    strengths = {name: float(rung) for rung, name in enumerate(LEVELS)} | settings.levels
    return sorted(strengths, key=strengths.__getitem__)


def names(settings: Settings) -> list[str]:
    return [*ladder(settings), ADAPTIVE, ORLIN.name]


def default_side(name: str | None) -> Side:
    """People play X, except against the Orlin Gambit, which is a strategy for X."""
    return Side.O if name == ORLIN.name else Side.X


def ai_for(settings: Settings, name: str, player: Player) -> Ai:
    """The strength is stored with the game, so that it plays on when the host's levels change."""
    if name not in names(settings):
        raise PlayerError("That level no longer exists. Pick another with `/play`.")
    return Ai(name, player.strength if name == ADAPTIVE else settings.levels.get(name))


def of(ai: Ai) -> Level:
    return find_level(ai.level) if ai.strength is None else level_at(ai.strength)


def replies_quickly(settings: Settings, item: Item) -> bool:
    """Whether the AI is to move, and so soon that the board had better wait for it."""
    ai = item.ai if isinstance(item, Match) and item.ai_to_move else None
    return bool(ai and (of(ai).nodes or settings.think_ms <= QUICK_REPLY_MS))


def adapt(player: Player, half_points: int) -> None:
    """A staircase: up after a win and down after a loss, so it settles where both are as likely."""
    step = max(SMALLEST_STEP, FIRST_STEP / (1 + player.adaptive_games / 2))
    player.strength = min(max(player.strength + step * (half_points - 1), 0.0), len(LEVELS) - 1.0)
    player.adaptive_games += 1


async def standing(tx: Transaction, settings: Settings, user_id: int) -> str:
    """Return the level above the highest that they have beaten, or a lower one that they last lost to."""
    rungs = ladder(settings)
    beaten = [rungs.index(level) for level in await tx.results.levels_beaten(user_id, rungs)]
    rung = min(max(beaten) + 1, len(rungs) - 1) if beaten else rungs.index(DEFAULT)
    for level, half_points in await tx.results.latest_against(user_id, rungs, 1):
        rung = rung if half_points == 2 else min(rung, rungs.index(level))
    return rungs[rung]


async def suggestion(tx: Transaction, settings: Settings, user_id: int, level: str) -> str | None:
    """Return the level to offer after the game against `level` that has just been recorded.

    After repeated losses at the lowest level it is that level itself, which leaves the lessons to offer.
    """
    rungs = ladder(settings)
    if level not in rungs:
        return None
    latest, rung = await tx.results.latest_against(user_id, rungs, LOSSES_IN_A_ROW), rungs.index(level)
    if latest[0] == (level, 2):
        return rungs[rung + 1] if rung + 1 < len(rungs) else None
    return rungs[max(rung - 1, 0)] if latest == [(level, 0)] * LOSSES_IN_A_ROW else None
