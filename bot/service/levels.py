"""The AI's levels: the built-in ones, the host's, and the one that follows a player."""

from bot.errors import PlayerError
from bot.model.item import Item
from bot.model.match import Match
from bot.model.people import Player
from bot.model.seat import Ai
from bot.settings import ADAPTIVE, Settings
from uttt import Side
from uttt_ai import LEVELS, ORLIN, Level, find_level, level_at

DEFAULT = "easy"
QUICK_REPLY_MS = 500
FIRST_STEP = 1.0
SMALLEST_STEP = 0.25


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
