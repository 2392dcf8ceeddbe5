"""An exact answer to "does this side force a win in N moves?", quick enough to referee puzzles.

The *attacker* is the side that solves the puzzle. N counts the attacker's own moves, and the
defender's reply to the last of them belongs to it: under `tied=both` or `goal=most`, that reply
can end the game in the attacker's favour.
"""

from functools import cache

from uttt import Move, Position, Rules, Side
from uttt.rules import FULL, HAS_LINE, LINES, NUMBERS

_NEVER = 99  # more moves than a game has
_INDEXES = tuple(tuple(number - 1 for number in numbers) for numbers in NUMBERS)
_LINE_INDEXES = tuple(_INDEXES[line] for line in LINES)

# The cells of the mover and of the other side, nine bits a board; the boards that each has won;
# the full boards; and the playable boards.
_State = tuple[int, int, int, int, int, int]


class OverBudgetError(Exception):
    """The search needed more positions than it was given."""


def wins_in_time(position: Position, moves_left: int) -> bool:
    """Whether the side that just moved has won, or forces a win within `moves_left` more moves.

    With none left, that is still so if every reply loses on the spot.
    """
    return Solver().wins_in_time(position, moves_left)


def defence(position: Position, moves_left: int) -> Move:
    """The reply that puts off the attacker's win longest: past `moves_left` moves, if one does.

    `position` is after the attacker's move. Raises ValueError if the game is over.
    """
    return Solver().defence(position, moves_left)


def solution(position: Position, moves_left: int) -> Move:
    """The first move of the fastest win for the side to move.

    Raises ValueError if no win takes `moves_left` moves or fewer, this one included.
    """
    return Solver().solution(position, moves_left)


class Solver:
    """Searches positions of one rule set, and remembers them. `nodes` counts those it expanded."""

    def __init__(self, budget: int | None = None) -> None:
        self.nodes = 0
        self._budget = budget
        self._known: dict[tuple[_State, int], bool] = {}

    def wins_in_time(self, position: Position, moves_left: int) -> bool:
        return self._wins(position, position.turn.other, 2 * moves_left + 1)

    def fastest_win(self, position: Position, most: int) -> int | None:
        """How many moves the side to move needs to force a win; None if more than `most`."""
        return next((n for n in range(1, most + 1) if self._wins(position, position.turn, 2 * n)), None)

    def solution(self, position: Position, moves_left: int) -> Move:
        if position.outcome or (needed := self.fastest_win(position, moves_left)) is None:
            raise ValueError(f"{position.turn} has no forced win in {moves_left}")
        winning = (m for m in _game_enders_first(position) if self.wins_in_time(position.play(m), needed - 1))
        return next(winning)

    def defence(self, position: Position, moves_left: int) -> Move:
        if position.outcome:
            raise ValueError("the game is over, so there is no reply to find")
        attacker, replies = position.turn.other, _game_enders_first(position)
        place = 0
        for moves in range(moves_left + 1):
            # A reply that loses within `moves` also loses within more, so it is never tried again.
            holding = (
                index
                for index in range(place, len(replies))
                if not self._wins(position.play(replies[index]), attacker, 2 * moves)
            )
            if (found := next(holding, None)) is None:
                break
            place = found
        return replies[place]

    def _wins(self, position: Position, attacker: Side, plies: int) -> bool:
        if position.outcome:
            return position.outcome.winner is attacker
        return plies > 0 and self._search(position.rules, _state_of(position), plies)

    def _search(self, rules: Rules, state: _State, plies: int) -> bool:
        """Whether the attacker wins within `plies`, which is even on the attacker's turn."""
        known = self._known.get((state, plies))
        if known is None:
            known = _within_reach(rules, state, plies) and self._expand(rules, state, plies)
            self._known[state, plies] = known
        return known

    def _expand(self, rules: Rules, state: _State, plies: int) -> bool:
        self.nodes += 1
        if self._budget is not None and self.nodes > self._budget:
            raise OverBudgetError
        attacking = plies % 2 == 0
        mine, theirs, my_boards, their_boards, full, playable = state
        closed = rules.closed(my_boards | their_boards, full)
        captures: list[_State] = []
        quiet: list[_State] = []
        freeing: list[_State] = []

        # 1. List the moves, and stop at one that ends the game as the mover wants.
        for board in _INDEXES[playable]:
            shift, bit = 9 * board, 1 << board
            marks = mine >> shift & FULL
            empty = FULL & ~(marks | theirs >> shift)
            undecided = not (my_boards | their_boards) & bit
            now_full = full if empty & empty - 1 else full | bit
            for cell in _INDEXES[empty]:
                target, won, now_closed = 1 << cell, my_boards, closed
                if undecided and HAS_LINE[marks | target]:
                    won |= bit
                if won != my_boards or now_full != full:
                    now_closed, result = _settle(rules, won, their_boards, now_full)
                    if result is not None:
                        if (result > 0) if attacking else (result >= 0):
                            return attacking
                        continue
                free = now_closed & target
                group = freeing if free else captures if won != my_boards else quiet
                sent = FULL & ~now_closed if free else target
                group.append((theirs, mine | target << shift, their_boards, won, now_full, sent))

        # 2. Search the rest, likeliest first. On the last ply, any move that goes on is an escape.
        for child in captures + quiet + freeing:
            if (plies > 1 and self._search(rules, child, plies - 1)) == attacking:
                return attacking
        return not attacking


def _game_enders_first(position: Position) -> list[Move]:
    """The legal moves, starting with those that win the game, then those that win a board."""

    def rank(move: Move) -> tuple[bool, int]:
        after = position.play(move)
        wins = after.outcome is not None and after.outcome.winner is position.turn
        return not wins, -(after.x_boards | after.o_boards).bit_count()

    return sorted(position.legal_moves, key=rank)


def _state_of(position: Position) -> _State:
    x, o = (sum(cells << 9 * i for i, cells in enumerate(c)) for c in (position.x_cells, position.o_cells))
    playable = sum(1 << board - 1 for board in position.playable_boards)
    if position.turn is Side.X:
        return x, o, position.x_boards, position.o_boards, position.full_boards, playable
    return o, x, position.o_boards, position.x_boards, position.full_boards, playable


def _settle(rules: Rules, mine: int, theirs: int, full: int) -> tuple[int, int | None]:
    """The closed boards, and the mover's result (1, 0 or -1) if the game is over."""
    closed, tied = rules.closed(mine | theirs, full), full & ~(mine | theirs)
    # The rules treat both sides alike, so the mover can stand in for X.
    outcome = rules.outcome(rules.held(mine, tied), rules.held(theirs, tied), moves_left=closed != FULL)
    if outcome is None:
        return closed, None
    return closed, (outcome.winner is Side.X) - (outcome.winner is Side.O)


def _within_reach(rules: Rules, state: _State, plies: int) -> bool:
    """False only where the attacker cannot win in time even with the defender's help."""
    if plies % 2:
        theirs, mine, lost, won, full, _ = state
    else:
        mine, theirs, won, lost, full, _ = state
    tied = full & ~(won | lost)
    held = rules.held(won, tied)
    costs = [0 if held >> board & 1 else _NEVER for board in range(9)]
    ties_count, plies_to_close = rules.held(0, FULL), 0
    for board in _INDEXES[FULL & ~(won | lost | full)]:
        marks, blocks = mine >> 9 * board & FULL, theirs >> 9 * board & FULL
        to_win, to_lose, to_fill = _distances(marks, blocks)
        # The defender's moves may be the ones that tie a board, at no cost to the attacker.
        costs[board] = 0 if ties_count and to_fill <= plies else to_win
        plies_to_close += min(to_win, to_lose, to_fill)
    if rules.goal == "most" and plies_to_close <= plies:
        return True
    moves = plies // 2
    if needed := rules.boards_needed:
        return sum(sorted(costs)[:needed]) <= moves
    return any(costs[a] + costs[b] + costs[c] <= moves for a, b, c in _LINE_INDEXES)


@cache
def _distances(mine: int, theirs: int) -> tuple[int, int, int]:
    """The fewest marks that win this board for me, that win it for them, and that fill it."""
    to_win, to_lose = (
        min(((line & ~marks).bit_count() for line in LINES if not line & blocks), default=_NEVER)
        for marks, blocks in ((mine, theirs), (theirs, mine))
    )
    return to_win, to_lose, (FULL & ~(mine | theirs)).bit_count()
