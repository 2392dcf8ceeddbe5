"""Where someone stands on the ladder of the AI's levels. It follows from their results alone."""

from bot.service import levels
from bot.settings import Settings
from bot.storage.database import Transaction

LOSSES_IN_A_ROW = 2  # after which something easier is offered


async def standing(tx: Transaction, settings: Settings, user_id: int) -> str:
    """Return the level above the highest that they have beaten, or a lower one that they last lost to."""
    rungs = levels.ladder(settings)
    beaten = [rungs.index(level) for level in await tx.results.levels_beaten(user_id, rungs)]
    rung = min(max(beaten) + 1, len(rungs) - 1) if beaten else rungs.index(levels.DEFAULT)
    for level, half_points in await tx.results.latest_against(user_id, rungs, 1):
        rung = rung if half_points == 2 else min(rung, rungs.index(level))
    return rungs[rung]


async def suggestion(tx: Transaction, settings: Settings, user_id: int, level: str) -> str | None:
    """Return the level to offer after the game against `level` that has just been recorded.

    After repeated losses at the lowest level it is that level itself, which leaves the lessons to offer.
    """
    rungs = levels.ladder(settings)
    if level not in rungs:
        return None
    latest, rung = await tx.results.latest_against(user_id, rungs, LOSSES_IN_A_ROW), rungs.index(level)
    if latest[0] == (level, 2):
        return rungs[rung + 1] if rung + 1 < len(rungs) else None
    return rungs[max(rung - 1, 0)] if latest == [(level, 0)] * LOSSES_IN_A_ROW else None
