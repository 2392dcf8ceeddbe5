"""Moving, resigning, and offers: by consent between people, and at once otherwise."""

from typing import NamedTuple

from bot.errors import PlayerError, QuietError
from bot.model.grid import board_name
from bot.model.match import Match
from bot.model.match_state import Kind, Offer, OfferKind, Reason, Status
from bot.service import items
from bot.service.context import Context, Request
from bot.service.games import fair_play, lifecycle, lookup
from uttt import Illegality, IllegalMoveError, Move
from uttt_ai.coach.guard import Gift, Slip, gift_of

MAX_WARNINGS = 3  # from the coach, in one game


class Played(NamedTuple):
    match: Match
    took: int  # how long the game had waited for the move
    is_doubtful: bool = False  # so it has not been played, and the coach is to look at it first


async def pick_board(request: Request, match_id: int, revision: int) -> Match:
    """Check that the asker may choose a board. The choice is not stored, so going back costs nothing."""
    lookup.require_turn(match := await items.read(request, Match, match_id), request, revision)
    return match


async def move(
    request: Request, match_id: int, revision: int, move: Move, *, coached: bool = False
) -> Played:
    async with items.changing(request, Match, match_id) as (tx, match):
        require_legal(match, request, revision, move)
        took = request.now - (match.clock.started_at or request.now)
        if coached and _is_doubtful(match, move):
            return Played(match, took, is_doubtful=True)
        match.play(move, request.moment)
        if match.ai_to_move:
            await fair_play.before_the_ai_answers(tx, request, match.position)
        await lifecycle.save_turn(tx, request, match)
        return Played(match, took)


def _is_doubtful(match: Match, move: Move) -> bool:
    """The coach's last word is kept for a move that gives away the game."""
    ai, position = match.ai, match.position
    if not (ai and ai.coach) or ai.warned == str(move) or ai.warnings >= MAX_WARNINGS:
        return False
    gift = gift_of(position, move)
    return gift is Gift.GAME or (gift is not None and ai.warnings < MAX_WARNINGS - 1)


async def hold_back(request: Request, match_id: int, revision: int, slip: Slip) -> Match:
    async with items.changing(request, Match, match_id) as (tx, match):
        lookup.require_turn(match, request, revision)
        match.hold_back(slip, request.moment)
        await tx.matches.save(match)
    await fair_play.note_help(request, match.game, None)  # their other games may stand in the same position
    return match


async def think_again(request: Request, match_id: int, revision: int) -> None:
    async with items.changing(request, Match, match_id) as (tx, match):
        lookup.require_turn(match, request, revision)
        match.think_again(request.moment)
        await tx.matches.save(match)


def require_legal(match: Match, request: Request, revision: int | None, move: Move) -> None:
    lookup.require_turn(match, request, revision)
    try:
        match.position.play(move)
    except IllegalMoveError as error:
        raise _explained(error, match) from None


async def ai_move(context: Context, seen: Match, move: Move, *, weakened: bool) -> None:
    """Play the AI's move, unless the game has changed while it thought."""
    async with context.db.write(seen.lock) as tx:
        match = await tx.matches.get(seen.id)
        if match and match.revision == seen.revision:
            if weakened:
                match.mark_rushed()
            match.play(move, context.moment)
            await lifecycle.save_turn(tx, context, match)


def _explained(error: IllegalMoveError, match: Match) -> PlayerError:
    move, forced = Move(*error.move), match.position.forced_board
    if error.reason is Illegality.WRONG_BOARD and forced:
        return PlayerError(
            "{move} is on another board. The last move sent you to the {board_name}, "
            "so pick an empty cell there: your move starts with {number}.",
            move=move,
            board_name=board_name(forced),
            number=forced,
        )
    if error.reason is Illegality.CLOSED_BOARD:
        return PlayerError(
            "{move} is on the {board_name}, which is closed. Pick any open board.",
            move=move,
            board_name=board_name(move.board),
        )
    return PlayerError("The cell {move} is taken. Pick an empty one.", move=move)


async def abort(request: Request, match_id: int) -> Match:
    """End a game in which a side has yet to move, or a challenge, with no result."""
    async with items.changing(request, Match, match_id) as (tx, match):
        if match.status is Status.INVITED:
            own = lookup.side_in(match, request) is (match.challenge and match.challenge.side)
            await lifecycle.close_challenge(tx, request, match, Reason.WITHDRAWN if own else Reason.DECLINED)
            return match
        lookup.playing_side(match, request)
        if not match.can_abort:
            raise PlayerError("Both sides have moved, so this game can no longer be aborted.")
        await lifecycle.call_off(tx, request, match)
        return match


async def resign(request: Request, match_id: int) -> Match:
    async with items.changing(request, Match, match_id) as (tx, match):
        await lifecycle.resign(tx, request, match, lookup.playing_side(match, request))
        return match


async def offer(request: Request, match_id: int, revision: int, kind: OfferKind) -> None:
    async with items.changing(request, Match, match_id) as (tx, match):
        side = lookup.playing_side(match, request)
        if kind is OfferKind.TAKEBACK:
            lookup.require_current(match, revision)  # or a double tap would undo two moves
            if match.rated:
                raise PlayerError("Moves cannot be taken back in a rated game.")
            if not match.has_move_to_take_back(side):
                raise PlayerError("You have made no move to take back.")
        both_want_a_draw = kind is OfferKind.DRAW and match.offer == Offer(kind, side.other)
        if match.kind is not Kind.PEOPLE or both_want_a_draw:
            lookup.require_current(match, revision)
            match.grant(Offer(kind, side), request.moment)
        elif match.offer:
            raise QuietError("An offer is waiting for an answer already.")
        elif match.has_made(Offer(kind, side)):
            raise PlayerError("You have asked once already. You can ask again after the next move.")
        else:
            match.make_offer(Offer(kind, side), request.moment)
        await lifecycle.save_turn(tx, request, match)


async def answer_offer(request: Request, match_id: int, number: int, *, accept: bool) -> Match:
    """Accept or decline the other side's offer; declining one's own withdraws it."""
    async with items.changing(request, Match, match_id) as (tx, match):
        side = lookup.playing_side(match, request)
        if match.offer is None or number != match.offer_number:
            raise QuietError("That offer is no longer open.")
        if not accept:
            match.refuse_offer(side, request.moment)
        elif side is match.offer.side:
            raise QuietError("This is your own offer. Wait for your opponent to answer it.")
        else:
            match.grant(match.offer, request.moment)
        await lifecycle.save_turn(tx, request, match)
        return match
