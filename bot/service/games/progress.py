"""What a finished game against the AI does to its player's rating, their level, and what they are offered."""

from bot.model.ladder import LOSSES_IN_A_ROW, Rung
from bot.model.match import Match
from bot.model.match_state import Reason
from bot.model.people import Player
from bot.service import levels
from bot.settings import ADAPTIVE, Settings
from bot.storage.database import Transaction
from uttt import Side

NEWCOMERS_GAMES = 10


async def record(tx: Transaction, settings: Settings, match: Match) -> None:
    """Call this before the result is stored."""
    assert match.ai
    (user_id,) = match.people
    await tx.people.lock(user_id)
    side, player = match.side_of(user_id) or Side.X, await tx.people.player(user_id)
    scored = match.half_points(side)
    if match.ai.at_stake:
        await _rate(tx, match, side, user_id)
    if not match.is_recorded:
        return
    if match.ai.at_stake and match.ai.level in levels.ladder(settings):
        match.suggest_level(_climb(settings, player, match.ai.level, scored))
    if match.ai.level == ADAPTIVE and match.is_under_way and not match.ai.assisted:
        levels.adapt(player, scored)
    if scored == 0 and not player.coach:
        earlier = await tx.ladder.latest_scores(user_id, NEWCOMERS_GAMES)
        if len(earlier) < NEWCOMERS_GAMES and 0 not in earlier:
            match.offer_coach()
    await tx.people.save(player)


async def _rate(tx: Transaction, match: Match, side: Side, user_id: int) -> None:
    """The AI agrees to any draw, so asking for one is giving up. Help voids anything but a loss."""
    assert match.ai
    scored = 0 if match.reason is Reason.AGREED else match.half_points(side)
    if scored == 0 or not match.ai.assisted:
        before = await tx.ladder.rating(user_id)
        after = before.after(levels.rating_of(match.ai, side.other), scored)
        await tx.ladder.add(user_id, after)
        match.set_rated(side, round(after.points) - round(before.points), after.points, None)


def _climb(settings: Settings, player: Player, level: str, scored: int) -> str | None:
    """Move them on the ladder, and return the level to offer next, which is always their own.

    After repeated losses at the lowest level it is that level itself, which leaves the lessons to offer.
    """
    strengths, before = levels.strengths(settings), Rung(player.rung, player.losses)
    was_own = strengths[level] == before.among(list(strengths.values()))
    player.rung, player.losses = before.after(strengths[level], scored, list(strengths.values()))
    own = levels.standing(settings, player)
    if scored == 2:
        return own if strengths[own] > strengths[level] else None
    return own if was_own and scored == 0 and before.losses + 1 >= LOSSES_IN_A_ROW else None
