"""The games of recent matches. Replaying their moves would otherwise be a tenth of the cost of each move."""

from threading import Lock

from cachetools import LRUCache, cached

from uttt import Game

_games: LRUCache[tuple[str, str], Game] = LRUCache(12_000)
_lock = Lock()


@cached(_games, key=lambda moves, rules: (moves, rules), lock=_lock)
def replayed(moves: str, rules: str) -> Game:
    return Game.from_moves(moves, rules)


def replace(old_moves: str, rules: str, game: Game) -> str:
    """Keep `game` in place of the one that it follows, and return its moves."""
    moves = str(game)
    with _lock:
        _games.pop((old_moves, rules), None)
        _games[moves, rules] = game
    return moves
