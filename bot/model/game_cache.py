"""The games of recent matches. Replaying their moves would otherwise be a tenth of the cost of each move."""

from threading import Lock

from uttt import Game

SIZE = 12_000
# A plain dict, since a move reads it many times, and cachetools would take a lock for each read.
_games: dict[tuple[str, str], Game] = {}  # by moves and rules, the longest unchanged first
_changing = Lock()


def replayed(moves: str, rules: str) -> Game:
    return _games.get((moves, rules)) or _keep(moves, rules, Game.from_moves(moves, rules), instead_of=None)


def replace(old_moves: str, rules: str, game: Game) -> str:
    """Keep `game` in place of the one that it follows, and return its moves."""
    _keep(moves := str(game), rules, game, instead_of=old_moves)
    return moves


def _keep(moves: str, rules: str, game: Game, instead_of: str | None) -> Game:
    with _changing:
        if instead_of is not None:
            _games.pop((instead_of, rules), None)
        if len(_games) >= SIZE:
            del _games[next(iter(_games))]
        _games[moves, rules] = game
    return game
