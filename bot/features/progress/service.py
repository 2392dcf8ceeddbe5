"""Gathering what someone has achieved alone."""

from dataclasses import dataclass

from bot.model.ladder import Rating
from bot.service import levels
from bot.service.context import Request
from bot.storage.database import Transaction

GRAPHED_GAMES = 200


@dataclass(frozen=True)
class Progress:
    ratings: list[Rating]  # before the first of their latest games, and after each
    level: str
    opponent: str  # the level that Play starts, which they may have chosen
    beaten: list[str]
    best_win: str | None  # the highest level that they have beaten without help
    shown_win: str | None  # the one that they show in this server's hall of fame
    puzzle_rating: int | None
    theme: str


async def progress_of(
    tx: Transaction, request: Request, shown_win: str | None, puzzle_rating: int | None
) -> Progress:
    user_id = request.user_id
    player, ratings = await tx.people.player(user_id), await tx.ladder.ratings(user_id, GRAPHED_GAMES + 1)
    beaten = await tx.ladder.beaten(user_id, levels.ladder(request.settings))
    unaided = await tx.ladder.beaten(user_id, beaten, unaided=True) if beaten else []
    return Progress(
        ratings if len(ratings) > GRAPHED_GAMES else [Rating(), *ratings],
        levels.standing(request.settings, player),
        levels.next_opponent(request.settings, player),
        beaten,
        unaided[-1] if unaided else None,
        shown_win,
        puzzle_rating,
        player.theme,
    )
