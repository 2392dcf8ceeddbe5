"""Games that start at once, against the AI or oneself, and rematches."""

from collections.abc import Callable

from bot.errors import PlayerError, StaleError
from bot.model.match import Kind, Match, Status
from bot.model.people import ERASED, Server
from bot.service import challenges, displays, endings, fair_play, games, levels, turns
from bot.service.challenges import Terms
from bot.service.context import Request
from bot.settings import SOLO
from bot.storage.database import Transaction
from uttt import Game, Rules, Side


class AlreadyPlayingError(Exception):
    """The player has to choose between this game and a new one."""

    def __init__(self, match: Match) -> None:
        self.match = match


async def play(request: Request, level: str, terms: Terms, *, instead_of: int | None = None) -> Match:
    """Start a game, first resigning the game `instead_of`. Raises `AlreadyPlayingError` for any other."""
    async with request.write() as tx:
        server = await request.server_to_play_in(tx)
        if running := await tx.matches.seated(request.place.channel_id, request.user_id):
            if running.id != instead_of:
                raise AlreadyPlayingError(running)
            await endings.resign(tx, request, running, games.side_in(running, request))
        match = await _new(tx, request, server, level, terms)
        await turns.begin(tx, request, match)
        return match


async def play_on(request: Request, game: Game, level: str) -> Match:
    """Take over the side to move in a reviewed game."""
    await fair_play.before_analysing(request, game)
    async with request.write() as tx:
        server = await request.server_to_play_in(tx)
        match = await _new(tx, request, server, level, Terms(game.rules, game.position.turn))
        match.game, match.start_ply = game, len(game.moves)
        await turns.begin(tx, request, match)
        return match


async def _new(tx: Transaction, request: Request, server: Server, level: str, terms: Terms) -> Match:
    await challenges.require_free(tx, request, request.place.channel_id)
    x_id, o_id = challenges.seats(terms.side, request.user_id, request.user_id if level == SOLO else None)
    match = Match(
        **displays.answering(request, server),
        x_id=x_id,
        o_id=o_id,
        kind=Kind.SOLO if level == SOLO else Kind.AI,
        status=Status.RUNNING,
        home_id=request.place.channel_id,
        wants_thread=server.threads and request.place.can_thread,
        rules=str(terms.rules or server.rules),
    )
    if level != SOLO:
        player = await tx.people.player(request.user_id)
        match.level, match.strength = level, levels.strength(request.settings, level, player)
    await request.remember_name(tx)
    return match


async def rematch(request: Request, match_id: int, require_ai: Callable[[], None]) -> tuple[Match, bool]:
    """The same game with the sides swapped, and whether it is new rather than just accepted."""
    async with request.write() as tx:
        last = await displays.load(tx, request, Match, match_id)
        side = games.side_in(last, request)
        if last.player(side.other) == ERASED:
            raise PlayerError("Your opponent has left. Start a new game with `/challenge`.")
        following = await tx.matches.get(last.rematch_id or 0)
        if following and following.status is Status.INVITED and following.challenger_id != request.user_id:
            await challenges.take_up(tx, request, following)
            return following, False
        if following and following.status is not Status.UNPLAYED:
            raise StaleError("The rematch is here: {link}", link=following.link)

        server = await request.server_to_play_in(tx)
        terms = Terms(Rules.parse(last.rules), side.other, last.clock, last.rated)
        if last.kind is Kind.AI:
            require_ai()
        if last.kind is Kind.PEOPLE:
            match = await challenges.invitation(tx, request, server, last.player(side.other), terms)
        else:
            match = await _new(tx, request, server, last.level or SOLO, terms)
        if last.kind is not Kind.SOLO and not last.start_ply:
            match.x_series = last.o_series + last.half_points(Side.O)
            match.o_series = last.x_series + last.half_points(Side.X)
        if match.status is Status.INVITED:
            await tx.matches.save(match)
        else:
            await turns.begin(tx, request, match)
        last.rematch_id = match.id
        await tx.matches.save(last)
        return match, True
