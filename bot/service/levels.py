"""The AI's levels, and where someone stands on their ladder."""

from bot.errors import PlayerError
from bot.model.item import Item
from bot.model.ladder import Rung
from bot.model.match import Match
from bot.model.people import Player
from bot.model.seat import Ai
from bot.settings import ADAPTIVE, Settings
from uttt import Side
from uttt_ai import LEVELS, ORLIN, Level, find_level, level_at
from uttt_ai.levels import GAMBIT_RATING, rating_at

QUICK_REPLY_MS = 500
FIRST_STEP = 1.0
SMALLEST_STEP = 0.25


def strengths(settings: Settings) -> dict[str, float]:
    """The levels of fixed strength, weakest first."""
    known = {name: float(rung) for rung, name in enumerate(LEVELS)} | settings.levels
    return dict(sorted(known.items(), key=lambda each: each[1]))


def ladder(settings: Settings) -> list[str]:
    return list(strengths(settings))


def names(settings: Settings) -> list[str]:
    return [*ladder(settings), ADAPTIVE, ORLIN.name]


def default_side(name: str | None) -> Side:
    """People play X, except against the Orlin Gambit, which is a strategy for X."""
    return Side.O if name == ORLIN.name else Side.X


def ai_for(settings: Settings, name: str, player: Player) -> Ai:
    """The strength is stored with the game, so that it plays on when the host's levels change."""
    if name not in names(settings):
        raise PlayerError("That level no longer exists. Pick another with `/play`.")
    return Ai(name, player.strength if name == ADAPTIVE else settings.levels.get(name), coach=player.coach)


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


def standing(settings: Settings, player: Player) -> str:
    """Return the level at which they stand on the ladder."""
    known = strengths(settings)
    own = Rung(player.rung, player.losses).among(list(known.values()))
    return next(name for name, strength in known.items() if strength == own)


def next_opponent(settings: Settings, player: Player) -> str:
    return player.level if player.level and player.level in names(settings) else standing(settings, player)


def rating_of(ai: Ai, side: Side) -> float:
    if ai.level == ORLIN.name:
        return GAMBIT_RATING if side is Side.X else rating_at(list(LEVELS).index("expert"))
    return rating_at(list(LEVELS).index(ai.level) if ai.strength is None else ai.strength)


def matching(rating: float) -> str:
    """Return the built-in level whose rating is nearest."""
    return min(enumerate(LEVELS), key=lambda each: abs(rating_at(each[0]) - rating))[1]
