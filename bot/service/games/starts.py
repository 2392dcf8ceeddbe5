"""The ways to a new game: against the AI or oneself, by a challenge, and as a rematch."""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from bot.errors import PlayerError, QuietError, StaleError
from bot.i18n import N_
from bot.model.clock import UNTIMED
from bot.model.match import Match
from bot.model.match_state import Kind, Status
from bot.model.people import Server
from bot.model.seat import Holder, Seat
from bot.service import items, levels
from bot.service.context import NamedUser, Request
from bot.service.games import challenges, fair_play, lifecycle, lookup
from bot.service.games.challenges import Terms
from bot.settings import SOLO
from bot.storage.database import Transaction
from bot.storage.engines import DatabaseError
from uttt import Game, Rules
from uttt.foresight import is_dead


class GameInTheWay(NamedTuple):
    """The player has to choose between this running game and the new one that they asked for."""

    match: Match
    level: str
    terms: Terms


async def challenge(request: Request, opponent: NamedUser | None, terms: Terms) -> Match | GameInTheWay:
    """Challenge a person, or anyone. Challenging the bot itself starts a game against the AI."""
    if not (opponent and opponent.is_this_bot):
        return await challenges.challenge(request, opponent, terms)
    if terms.rated or terms.clock not in (None, UNTIMED):
        raise PlayerError("Games against the AI have no clock and are not rated. Leave those options out.")
    return await play(request, None, terms)


async def play(
    request: Request, level: str | None, terms: Terms, *, instead_of: int | None = None
) -> Match | GameInTheWay:
    """Start a game, by default at the level that the asker has chosen, or else has reached.

    Their game of that kind in this channel is given up if it is `instead_of`. Any other is in the way.
    """
    require_ai(request, level)
    async with request.write_here() as tx:
        server = await request.server_to_play_in(tx)
        level = level or levels.next_opponent(request.settings, await tx.people.player(request.user_id))
        home_id, asker_id = await challenges.home_of(tx, request.origin), request.user_id
        if running := await challenges.running_against(tx, asker_id, home_id, _kind(level), {asker_id}):
            if running.id != instead_of:
                return GameInTheWay(running, level, terms)
            if running.can_abort:
                await lifecycle.call_off(tx, request, running)
            else:
                await lifecycle.resign(tx, request, running, lookup.side_in(running, request))
        match = await _new(tx, request, server, level, terms)
        await lifecycle.begin(tx, request, match)
        return match


async def play_or_resume(request: Request, terms: Terms) -> Match:
    """Someone who only asks to play is given their game against the AI here, if they have one."""
    started = await play(request, None, terms)
    return started.match if isinstance(started, GameInTheWay) else started


async def play_on(request: Request, reviewed: Game, ply: int, level: str) -> Match:
    """Take over the side to move in a reviewed game, after `ply` of its moves."""
    require_ai(request, level)
    game = Game.from_moves(reviewed.moves[:ply], reviewed.rules)
    if is_dead(game.position):
        raise PlayerError("Neither side can still win from there. Go back a few moves.")
    async with fair_play.analysing(request, game), request.write_here() as tx:
        return await _begin_practice(tx, request, await request.server_to_play_in(tx), level, game)


async def _begin_practice(tx: Transaction, request: Request, server: Server, level: str, game: Game) -> Match:
    match = await _new(tx, request, server, level, Terms(game.rules, game.position.turn))
    match = replace(match, moves=str(game), start_ply=len(game.moves))
    await lifecycle.begin(tx, request, match)
    return match


def _kind(level: str) -> Kind:
    return Kind.SOLO if level == SOLO else Kind.AI


def require_ai(request: Request, level: str | None) -> None:
    if level != SOLO and request.ai_is_full:
        raise PlayerError(
            "The AI has too many games right now. Try again in a minute, or `/challenge` a friend."
        )


async def _new(tx: Transaction, request: Request, server: Server, level: str, terms: Terms) -> Match:
    home_id = await challenges.home_of(tx, request.origin)
    await challenges.require_free(tx, request, home_id, _kind(level))
    await request.remember_actor(tx)
    own, side = Seat.of(request.user_id, request.actor.display_name), terms.draw_side()
    ai = (
        None
        if level == SOLO
        else levels.ai_for(request.settings, level, await tx.people.player(request.user_id))
    )
    return Match(
        **items.new_fields(request, server),
        home_id=home_id,
        kind=_kind(level),
        seats={side: own, side.other: Seat(Holder.AI) if ai else own},
        ai=ai,
        rules=str(terms.rules or server.rules),
    )


async def rematch(request: Request, match_id: int) -> tuple[Match, bool]:
    """Return the same game with the sides swapped, and whether it is new rather than just accepted.

    A practice game starts again from the same position, on the same side.
    """
    async with items.changing(request, Match, match_id) as (tx, last):
        side = lookup.side_in(last, request)
        if last.lock != request.origin.lock or last.status is not Status.FINISHED:
            raise PlayerError("This game continues here: {link}", link=last.message.link)
        if last.seats[side.other].holder is Holder.ERASED:
            raise PlayerError("Your opponent has left. Start a new game with `/challenge`.")
        following = await tx.matches.get(last.rematch_id or 0)
        if following and following.status is Status.INVITED and following.challenger_id != request.user_id:
            await challenges.take_up(tx, request, following)
            return following, False
        if following and following.status is not Status.UNPLAYED:
            refusal = QuietError if request.now < following.created_at + items.DOUBLE_TAP else StaleError
            raise refusal(N_("The rematch is here: {link}"), link=following.message.link)

        server = await request.server_to_play_in(tx)
        terms = Terms(Rules.parse(last.rules), side.other, last.clock.control.name, last.rated)
        if last.kind is Kind.PEOPLE:
            other = last.seats[side.other]
            match = await challenges.new(tx, request, server, Seat.of(other.user_id, other.name), terms)
            match.continue_series(last)
            await tx.matches.save(match)
        elif last.start_ply and last.ai:
            require_ai(request, last.ai.level)
            start = Game.from_moves(last.game.moves[: last.start_ply], last.rules)
            match = await _begin_practice(tx, request, server, last.ai.level, start)
        else:
            require_ai(request, level := last.ai.level if last.ai else SOLO)
            match = await _new(tx, request, server, level, terms)
            match.continue_series(last)
            await lifecycle.begin(tx, request, match)
        last.link_rematch(match)
        await tx.matches.save(last)
        return match, True


async def is_first_visit(request: Request) -> bool:
    """True once for each person, so that the lessons are offered once."""
    async with request.db.read() as tx:
        if (await tx.people.player(request.user_id)).welcomed:
            return False
    with suppress(DatabaseError):  # an offer is not worth a second answer that says something went wrong
        async with request.db.write(request.user_id) as tx:
            player = await tx.people.player(request.user_id)
            first, player.welcomed = not player.welcomed, True
            await tx.people.save(player)
        return first
    return False
