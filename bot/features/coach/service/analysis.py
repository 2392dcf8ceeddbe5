"""Who may have a hint, and the line of moves on an analysis board."""

from bot.errors import PlayerError
from bot.model.match import Match
from bot.service import items
from bot.service.context import Request
from bot.service.games import lookup
from uttt import Game, Move


async def empty_board(request: Request) -> Game:
    """A game with no moves, under the rules that this server plays by."""
    async with request.db.read() as tx:
        return Game.from_moves("", (await tx.servers.get(request.origin.server_id)).rules)


def up_to(game: Game, ply: int) -> Game:
    return Game.from_moves(game.moves[:ply], game.rules)


def with_move(game: Game, ply: int, move: Move) -> Game:
    """The line with `move` after `ply` of its moves. The later ones stay only if nothing changes."""
    return game if game.moves[ply : ply + 1] == (move,) else up_to(game, ply).play(move)


async def require_sharing_here(request: Request) -> None:
    """A position may be shared wherever a game may start."""
    async with request.db.read() as tx:
        await request.server_to_play_in(tx)


async def game_for_hint(request: Request, match_id: int) -> Match:
    """A game in which the asker may have a hint now."""
    match = await items.read(request, Match, match_id)
    lookup.playing_side(match, request)
    if match.bars_the_engine:
        raise PlayerError(
            "Hints are for casual games and games against the AI. `/review` this one afterwards."
        )
    lookup.require_turn(match, request, None)
    return match
