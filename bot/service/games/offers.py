"""Draw offers and takebacks: by consent between people, at once otherwise."""

from bot.errors import PlayerError, StaleError
from bot.model.match import Match
from bot.model.match_state import Kind
from bot.model.offer import Offer, OfferKind
from bot.service import items
from bot.service.context import Request
from bot.service.games import lifecycle, lookup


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
            raise StaleError("An offer is waiting for an answer already.")
        elif match.has_made(Offer(kind, side)):
            raise PlayerError("You have asked once already. You can ask again after the next move.")
        else:
            match.make_offer(Offer(kind, side), request.moment)
        await lifecycle.save_turn(tx, request, match)


async def answer(request: Request, match_id: int, number: int, *, accept: bool) -> None:
    """Accept or decline the other side's offer; declining one's own withdraws it."""
    async with items.changing(request, Match, match_id) as (tx, match):
        side = lookup.playing_side(match, request)
        if match.offer is None or number != match.offer_number:
            raise StaleError("That offer is no longer open.")
        if not accept:
            match.refuse_offer(side, request.now)
        elif side is match.offer.side:
            raise PlayerError("This is your own offer. Wait for your opponent to answer it.")
        else:
            match.grant(match.offer, request.moment)
        await lifecycle.save_turn(tx, request, match)
