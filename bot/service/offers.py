"""Draw offers and takebacks: by consent between people, at once otherwise."""

from bot.errors import PlayerError, StaleError
from bot.model.match import Kind, Match, Offer, Reason
from bot.service import endings, games, turns
from bot.service.context import Request
from bot.storage.database import Transaction
from uttt import Side, format_moves


async def offer(request: Request, match_id: int, revision: int, what: Offer) -> None:
    async with request.write() as tx:
        match, side = await games.running(tx, request, match_id)
        if what is Offer.TAKEBACK:
            games.require_current(match, revision)  # or a double tap would undo two moves
            _require_takeback(match, side)
        both_want_a_draw = what is match.offer is Offer.DRAW and match.offer_side is not side
        if match.kind is not Kind.PEOPLE or both_want_a_draw:
            games.require_current(match, revision)
            match.assisted = True
            await _grant(tx, request, match, what, side)
            return
        if match.offer:
            raise StaleError("An offer is waiting for an answer already.")
        if match.revision == (match.x_offered if side is Side.X else match.o_offered):
            raise PlayerError("You have asked once already. You can ask again after the next move.")
        if side is Side.X:
            match.x_offered = match.revision
        else:
            match.o_offered = match.revision
        match.offer, match.offer_side = what, side
        match.offer_number += 1
        match.redraw(request.now)
        await tx.matches.save(match)


def _require_takeback(match: Match, side: Side) -> None:
    if match.rated:
        raise PlayerError("Moves cannot be taken back in a rated game.")
    if _moves_kept(match, side) < match.start_ply:
        raise PlayerError("You have made no move to take back.")


def _moves_kept(match: Match, side: Side) -> int:
    """How many moves are left once the side's last one is undone."""
    position = match.position
    return position.ply - (2 if position.turn is side and match.kind is not Kind.SOLO else 1)


async def answer(request: Request, match_id: int, number: int, *, accept: bool) -> None:
    """Accept or decline the other side's offer; declining one's own withdraws it."""
    async with request.write() as tx:
        match, side = await games.running(tx, request, match_id)
        if match.offer is None or match.offer_side is None or number != match.offer_number:
            raise StaleError("That offer is no longer open.")
        if not accept:
            match.offer = None
            match.redraw(request.now)
            await tx.matches.save(match)
        elif side is match.offer_side:
            raise PlayerError("This is your own offer. Wait for your opponent to answer it.")
        else:
            await _grant(tx, request, match, match.offer, match.offer_side)


async def _grant(tx: Transaction, request: Request, match: Match, what: Offer, side: Side) -> None:
    if what is Offer.DRAW:
        await endings.finish(tx, request, match, None, Reason.AGREED)
        return
    turns.charge(match, request.now, moved=False)
    match.moves, match.offer = format_moves(match.game.moves[: _moves_kept(match, side)]), None
    turns.next_turn(match, request)
    await tx.matches.save(match)
