"""Confirming puzzles by plain search. It uses the core alone, and nothing of `solver` or the engine."""

from collections.abc import Iterable

from uttt import MoveError, Position, RulesError, Side, format_moves
from uttt_ai.coach.puzzle import Puzzle


def flaw(puzzle: Puzzle) -> str | None:
    """What is untrue of `puzzle`, or None if exactly its keys win in time and nothing wins sooner."""
    try:
        position = puzzle.game.position
    except (MoveError, RulesError) as error:
        return str(error)
    if position.outcome:
        return "the game is already over"
    search = PlainSearch(position.turn)
    keys = [move for move in position.legal_moves if search.wins(position.play(move), puzzle.wins_in - 1)]
    if not keys:
        return f"there is no win in {puzzle.wins_in}"
    if any(search.wins(position.play(move), puzzle.wins_in - 2) for move in keys):
        return f"there is a win in {puzzle.wins_in - 1}"
    if format_moves(keys) != puzzle.keys:
        return f"the winning first moves are {format_moves(keys)}"
    return None


class PlainSearch:
    """Tries every move, with no pruning beyond stopping at the first that settles the question."""

    def __init__(self, attacker: Side) -> None:
        self._attacker = attacker
        self._known: dict[tuple[Position, int], bool] = {}

    def wins(self, position: Position, moves: int) -> bool:
        """Whether the attacker wins by force, making at most `moves` more moves."""
        attacking = position.turn is self._attacker
        if moves < 0:
            return False
        if position.outcome:
            return position.outcome.winner is self._attacker
        if attacking and moves == 0:
            return False
        if (position, moves) not in self._known:
            children: Iterable[Position] = map(position.play, position.legal_moves)
            if moves > attacking:  # with more of the attacker's moves to come, the order saves time
                children = sorted(children, key=_likeliest_first)
            if attacking:
                wins = any(self.wins(child, moves - 1) for child in children)
            else:
                wins = all(self.wins(child, moves) for child in children)
            self._known[position, moves] = wins
        return self._known[position, moves]


def _likeliest_first(after: Position) -> tuple[int, int]:
    """Moves that end the game come first, free moves last, and within those, moves that win a board."""
    return len(after.playable_boards), -(after.x_boards | after.o_boards).bit_count()
