"""Games against the AI whose course a test decides."""

from tests.bot.world import vector
from uttt_ai import Engine


def script_the_ai(patch):
    """Return a list of moves. The AI plays the one that is next in it, or else its own."""
    moves, choose = [], Engine.choose

    def scripted(engine, position, *arguments, **options):
        wanted = [
            move for move in position.legal_moves if [str(move)] == moves[position.ply : position.ply + 1]
        ]
        return wanted[0] if wanted else choose(engine, position, *arguments, **options)

    patch.setattr(Engine, "choose", scripted)
    return moves


async def play_along(world, who, game, script, moves):
    """Play X's part of these moves."""
    script[:] = moves.split()
    for move in script[::2]:
        await world.tap(who, game, move)
    return game


async def win(world, who, script, **options):
    game = await world.slash(who, "play", **options)
    return await play_along(world, who, game, script, vector(options.get("rules", "standard"), "X"))


async def lose(world, who, script, **options):
    """Give up a game that is just long enough to count."""
    game = await play_along(world, who, await world.slash(who, "play", **options), script, "55 51 15 52")
    await world.resign(who, game)
    return game
