"""The line of moves on an analysis board. All of it is in the board's buttons."""

from bot.service.context import Request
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
