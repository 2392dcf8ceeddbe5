"""Recording a finished game in its players' results."""

from bot.model.match import Match
from bot.model.people import NO_SERVER, Result
from bot.service import hooks
from bot.settings import ADAPTIVE
from bot.storage.database import Transaction


def is_for_the_hall(match: Match) -> bool:
    """Whether it is a kind of game in which a win without help enters a server's hall of fame."""
    fixed_level = match.ai is not None and match.ai.level != ADAPTIVE
    return fixed_level and match.server_id is not None and match.suits_the_ladder


async def record(tx: Transaction, match: Match) -> None:
    await hooks.result_recorded(tx, match)
    unaided_level = match.ai.level if match.ai and not match.ai.assisted else None
    for side, seat in match.seats.items():
        if seat.user_id:
            scored = match.half_points(side)
            result = Result(
                match_id=match.id,
                user_id=seat.user_id,
                server_id=match.server_id or NO_SERVER,
                opponent_id=match.seats[side.other].user_id,
                level=match.ai.level if match.ai else None,
                half_points=scored,
                in_hall=is_for_the_hall(match) and unaided_level is not None and scored == 2,
            )
            await tx.results.add(result)
