"""Finding the game that a request means, and checking that the asker may act in it."""

from bot.errors import PlayerError, QuietError, StaleError
from bot.model.clock import DAY
from bot.model.match import Match
from bot.model.match_state import Status
from bot.service import items
from bot.service.context import Request
from bot.storage.database import Transaction
from uttt import Side

JUST_ENDED = 7 * DAY  # the longest clock; someone who comes back within it may not know the result


async def open_games(tx: Transaction, user_id: int) -> list[Match]:
    """Return running games and open challenges: first those that wait for the person, most urgent first."""
    found = await tx.matches.of_player(user_id, Status.RUNNING, Status.INVITED)
    return sorted(found, key=lambda match: (not match.waits_for(user_id), match.deadline or 0))


async def of_player(request: Request) -> list[Match]:
    async with request.db.read() as tx:
        return await open_games(tx, request.user_id)


async def running_here(request: Request) -> list[Match]:
    """Return the asker's running games in this channel and its threads."""
    return [
        each for each in await of_player(request) if each.is_running and each.is_in(request.origin.channel_id)
    ]


async def here(request: Request, *, challenges: bool = False, to_show: bool = False) -> list[Match]:
    """Return the asker's running games here, with their `challenges`, or else games stranded nearby.

    Failing those, return the one that has lately ended here, since they may not know its result.
    `to_show` also finds games in this server that have no message, and the channel's own.
    Raises `PlayerError` if there is none.
    """
    origin, mine = request.origin, await of_player(request)
    running = [match for match in mine if match.is_running]
    if found := [match for match in (mine if challenges else running) if match.is_in(origin.channel_id)]:
        return found
    nearby = (match for match in running if origin.guild_id and match.lock == origin.guild_id)
    async with request.db.read() as tx:
        if found := [each for each in nearby if each.message.stranded or (to_show and not each.message.id)]:
            await request.server_to_play_in(tx)
            return found
        if shared := await tx.matches.of_channel(origin.channel_id):
            if to_show:
                return [shared]
            raise PlayerError(
                "The game in this channel is played by vote, with its buttons. `/board` shows it."
            )
        if ended := await tx.matches.ended_in(request.user_id, origin.channel_id, request.now - JUST_ENDED):
            return [ended]
    if running:
        raise PlayerError("You have no game in this channel. `/games` lists the ones you have elsewhere.")
    raise PlayerError("You have no game here. Start one with `/play` or `/challenge`.")


async def to_move_here(request: Request) -> list[Match]:
    """Return the games here that wait for the asker, or will in a moment. If none does, return them all."""
    found = await here(request)
    return [match for match in found if match.is_turn_of(request.user_id) or match.ai_to_move] or found


async def to_hint_here(request: Request) -> list[Match]:
    """If none can have a hint, one is returned to be refused."""
    found = await to_move_here(request)
    wanted = (match for match in found if match.is_turn_of(request.user_id) and not match.bars_the_engine)
    return list(wanted) or found[:1]


async def next_waiting(request: Request) -> Match | None:
    """Return the most urgent of the running games that wait for the asker."""
    found = await of_player(request)
    return next((each for each in found if each.is_running and each.waits_for(request.user_id)), None)


async def own(request: Request, match_id: int) -> Match:
    """Return a game or a challenge of the asker's that is not over."""
    match = await items.read(request, Match, match_id)
    (side_in if match.status is Status.INVITED else playing_side)(match, request)
    return match


async def current(request: Request, match_id: int, revision: int) -> Match:
    """Return a running game of the asker's, provided that it has not changed since `revision`."""
    match = await items.read(request, Match, match_id)
    playing_side(match, request)
    require_current(match, revision)
    return match


async def to_show(request: Request, match_id: int) -> Match:
    """Return a game that may be posted here, which is only in the guild or chat where it lives."""
    match = await own(request, match_id)
    if match.lock != request.origin.lock:
        raise PlayerError("This game continues here: {link}", link=match.message.link)
    return match


def side_in(match: Match, request: Request) -> Side:
    side = match.side_of(request.user_id)
    if side is None:
        raise PlayerError("This is not your game. Start your own with `/play` or `/challenge`.")
    return side


def playing_side(match: Match, request: Request) -> Side:
    """Return the asker's side, provided that the game is running."""
    side = side_in(match, request)
    if not match.is_running:
        raise QuietError("This game is over. Start a new one with `/play` or `/challenge`.")
    if match.deadline is not None and request.now > match.deadline:
        raise StaleError("The time for this move ran out, so the game is over.")
    return side


def require_current(match: Match, revision: int | None) -> None:
    if revision is not None and revision != match.revision:
        raise QuietError(
            "The game has moved on since that button was drawn. Look at the board and tap again."
        )


def require_turn(match: Match, request: Request, revision: int | None) -> None:
    playing_side(match, request)
    if match.mover_id != request.user_id:
        if match.mover_id is None:
            raise QuietError("The AI is thinking. It will move in a moment.")
        raise QuietError(
            "It is not your turn. Wait for {player} to move.", player=match.name_of(match.mover_id)
        )
    require_current(match, revision)
