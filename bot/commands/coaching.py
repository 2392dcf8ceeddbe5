"""Playing a person's move, after the coach has had a look if they want that."""

import asyncio
import logging

from bot.interactions.feature import Core
from bot.model.match import Match
from bot.service.context import Request
from bot.service.games import fair_play, moves
from uttt import Move
from uttt_ai.coach import guard

log = logging.getLogger(__name__)

LONGEST_LOOK = 0.5  # seconds; a coach who is busy keeps quiet, so that the tap is answered in time


async def play(core: Core, request: Request, match_id: int, revision: int, move: Move) -> Match:
    """Return the match with the move played, or held back. Hold its message meanwhile."""
    played = await moves.move(request, match_id, revision, move, coached=True)
    if played.is_doubtful:
        if slip := await _look(core, request, played.match, move):
            return await moves.hold_back(request, match_id, revision, slip)
        played = await moves.move(request, match_id, revision, move)
    core.messages.note_move(played.match, played.took)
    return played.match


async def _look(core: Core, request: Request, match: Match, move: Move) -> guard.Slip | None:
    if not await fair_play.may_coach(request, match.position, move):
        return None
    try:
        async with asyncio.timeout(LONGEST_LOOK):
            return await core.analysis.in_turn(
                request.user_id,
                lambda: guard.slip(core.analysis.engine, match.position, move),
                gives_way=False,
            )
    except TimeoutError:
        return None
    except Exception:
        log.exception("The coach failed in game %d, so the move is played", match.id)
        return None
