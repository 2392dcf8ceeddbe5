"""Playing a running game: finding it, moving, and resigning."""

from bot.errors import PlayerError, StaleError
from bot.i18n import N_
from bot.model.match import Match, Offer, Reason, Status
from bot.model.people import mention
from bot.service import displays, endings, fair_play, turns
from bot.service.context import Context, Request
from bot.service.places import place_name
from bot.storage.database import Transaction
from uttt import Illegality, IllegalMoveError, Move, Side
from uttt.foresight import is_dead


async def of_player(request: Request) -> list[Match]:
    """Running games and open invitations: first those that wait for this person, most urgent first."""
    async with request.db.read() as tx:
        found = await tx.matches.of_player(request.user_id, Status.RUNNING, Status.INVITED)
    return sorted(found, key=lambda match: (not waits_for(match, request.user_id), match.deadline or 0))


def waits_for(match: Match, user_id: int) -> bool:
    return user_id == (match.invitee_id if match.status is Status.INVITED else match.mover_id)


async def here(request: Request, *, to_show: bool = False) -> list[Match]:
    """The person's running games in this channel, else in its threads, else stranded nearby; at least one.

    `to_show` also finds their invitations here, and games in this server that have no message.
    """
    place, mine = request.place, await of_player(request)
    running = [match for match in mine if match.status is Status.RUNNING]
    found = [match for match in running if match.channel_id == place.channel_id]
    found = found or [match for match in running if match.home_id == place.channel_id]
    if to_show:
        found = found or [match for match in mine if match.channel_id == place.channel_id]
    if found:
        return found
    nearby = (match for match in running if place.guild_id and match.guild_id == place.guild_id)
    if found := [match for match in nearby if match.stranded or (to_show and match.message_id is None)]:
        async with request.db.read() as tx:
            await request.server_to_play_in(tx)
        return found
    if running:
        raise PlayerError("You have no game in this channel. `/games` lists the ones you have elsewhere.")
    raise PlayerError("You have no game here. Start one with `/play` or `/challenge`.")


async def to_move_here(request: Request) -> list[Match]:
    """Those of `here` that wait for the asker; or else one, for the reason why not."""
    found = await here(request)
    return [match for match in found if waits_for(match, request.user_id)] or found[:1]


async def own(request: Request, match_id: int) -> Match:
    """A game of this person's that is not over."""
    async with request.db.read() as tx:
        match = await displays.load(tx, request, Match, match_id)
    side_in(match, request)
    if match.status is not Status.INVITED:
        _require_running(match, request)
    return match


def side_in(match: Match, request: Request) -> Side:
    side = match.side_of(request.user_id)
    if side is None:
        raise PlayerError("This is not your game. Start your own with `/play` or `/challenge`.")
    return side


def _require_running(match: Match, request: Request) -> None:
    if match.status is not Status.RUNNING:
        raise StaleError("This game is over. Start a new one with `/play` or `/challenge`.")
    if match.deadline is not None and request.now > match.deadline:
        raise StaleError("The time for this move ran out, so the game is over.")


async def running(tx: Transaction, request: Request, match_id: int) -> tuple[Match, Side]:
    """A running game, and the asker's side in it."""
    match = await displays.load(tx, request, Match, match_id)
    side = side_in(match, request)
    _require_running(match, request)
    return match, side


def require_current(match: Match, revision: int | None) -> None:
    if revision is not None and revision != match.revision:
        raise StaleError(
            "The game has moved on since that button was drawn. Look at the board and tap again."
        )


def require_turn(match: Match, request: Request, revision: int | None) -> None:
    if match.mover_id != request.user_id:
        refusal = PlayerError if revision in (None, match.revision) else StaleError
        if match.mover_id is None:
            raise refusal(N_("The AI is thinking. It will move in a moment."))
        raise refusal(N_("It is not your turn. Wait for {player} to move."), player=mention(match.mover_id))
    require_current(match, revision)


async def on_turn(tx: Transaction, request: Request, match_id: int, revision: int | None) -> Match:
    match, _ = await running(tx, request, match_id)
    require_turn(match, request, revision)
    return match


async def pick_board(request: Request, match_id: int, revision: int) -> None:
    """Check that the asker may choose a board. The choice is not stored, so going back costs nothing."""
    async with request.db.read() as tx:
        await on_turn(tx, request, match_id, revision)


async def move(request: Request, match_id: int, revision: int | None, move: Move) -> Match:
    """Play a person's move. A typed move has no `revision`."""
    async with request.write() as tx:
        match = await on_turn(tx, request, match_id, revision)
        try:
            await _play(tx, request, match, move)
        except IllegalMoveError as error:
            raise _explained(error, match) from None
        if match.ai_to_move:
            await fair_play.before_the_ai_answers(tx, request, match.position)
        return match


async def ai_move(context: Context, seen: Match, move: Move, *, weakened: bool) -> None:
    """Play the AI's move, unless the game has changed while it thought."""
    async with context.db.write(seen.where) as tx:
        match = await tx.matches.get(seen.id)
        if match and match.revision == seen.revision:
            match.assisted |= weakened
            await _play(tx, context, match, move)


async def _play(tx: Transaction, context: Context, match: Match, move: Move) -> None:
    game = match.game.play(move)
    turns.charge(match, context.now, moved=True)
    # Moving declines the other side's offer; one's own offer of a draw stands.
    if match.offer is not Offer.DRAW or match.offer_side is not match.position.turn:
        match.offer = None
    match.game = game
    if outcome := game.position.outcome:
        await endings.finish(tx, context, match, outcome.winner, Reason.PLAYED_OUT)
    elif is_dead(game.position):
        await endings.finish(tx, context, match, None, Reason.DEAD)
    else:
        turns.next_turn(match, context)
        await tx.matches.save(match)


def _explained(error: IllegalMoveError, match: Match) -> PlayerError:
    move, forced = Move(*error.move), match.position.forced_board
    if error.reason is Illegality.WRONG_BOARD and forced:
        return PlayerError(
            "{move} is on another board. The last move sent you to the {board} board, "
            "so pick an empty cell there: your move starts with {number}.",
            move=move,
            board=place_name(forced),
            number=forced,
        )
    if error.reason is Illegality.CLOSED_BOARD:
        return PlayerError(
            "{move} is on the {board} board, which is closed. Pick any open board.",
            move=move,
            board=place_name(move.board),
        )
    return PlayerError("The cell {move} is taken. Pick an empty one.", move=move)


async def resign(request: Request, match_id: int) -> Match:
    async with request.write() as tx:
        match, side = await running(tx, request, match_id)
        await endings.resign(tx, request, match, side)
        return match
