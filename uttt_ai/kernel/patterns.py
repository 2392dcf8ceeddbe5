"""Every state of one small board as a numbered *pattern*, with the rules baked into tables.

`pattern ^ 1` is the same board with the colours swapped. A won board forgets its marks and keeps
only the cells still in play, so positions that differ in nothing that matters are one position.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from uttt import Position, Rules
from uttt.rules import FULL, HAS_LINE, LINES

Integers = NDArray[np.int64]

# A position keeps seven masks of boards in one integer. These are their offsets; O's follows X's.
HELD = 0  # counts towards the side's goal
THREATENED = 18  # the side would win it with one move
REACHABLE = 36  # the side holds it, or still could
CLOSED = 54

PATTERN = np.dtype(
    {
        "names": ["flags", "key", "playable", "after", "prospect"],
        "formats": ["i8", "i8", "u2", ("u2", (2, 9)), ("f4", 2)],
        "offsets": [0, 8, 16, 18, 56],
        "itemsize": 64,  # one cache line
    }
)

_HAS_LINE = np.array(HAS_LINE)
_MASKS = np.arange(FULL + 1)
BITS = _MASKS[:, None] >> np.arange(9) & 1
_TERNARY = BITS @ 3 ** np.arange(9)
_GAPS = _HAS_LINE[_MASKS[:, None] | 1 << np.arange(9)] @ (1 << np.arange(9))
_LINE_WORTH = np.array([0.08, 0.25, 1.0, 0.0])  # of an unblocked line, by the marks on it
_TIE_WORTH = 0.35


def _undecided_boards() -> tuple[Integers, Integers]:
    digits = np.arange(3**9)[:, None] // 3 ** np.arange(9) % 3
    x, o = ((digits == mark) @ (1 << np.arange(9)) for mark in (1, 2))
    keep = ~_HAS_LINE[x] & ~_HAS_LINE[o] & (x | o != FULL) & (x >= o)
    return np.stack([x[keep], o[keep]], 1).ravel(), np.stack([o[keep], x[keep]], 1).ravel()


_X, _O = _undecided_boards()
WON = len(_X)  # then WON + 2 * playable cells + owner
TIED = WON + 2 * (FULL + 1)
SHARED = TIED + 2  # tied, and counting for both
PATTERNS = SHARED + 2

_NUMBER = np.zeros(3**9, np.int64)
_NUMBER[_TERNARY[_X] + 2 * _TERNARY[_O]] = np.arange(WON)
_NUMBER[0] = 0  # the empty board is its own mirror image

_ALL = np.arange(PATTERNS)
UNDECIDED = _ALL < WON
MARKS = np.pad(np.stack([_X, _O]), ((0, 0), (0, PATTERNS - WON)))
PLAYABLE = np.concatenate([FULL & ~(_X | _O), _MASKS.repeat(2), np.zeros(PATTERNS - TIED, np.int64)])
OWNED = np.stack([~UNDECIDED & (_ALL < TIED) & (side == _ALL % 2) for side in (0, 1)])
WINNING_CELLS = _GAPS[MARKS] & PLAYABLE * UNDECIDED
WINNABLE = _HAS_LINE[MARKS | PLAYABLE] & UNDECIDED


def _won(rules: Rules, owner: Integers | int, empty: Integers | int) -> Integers:
    return np.asarray(WON + 2 * empty * (not rules.closed(won=1, full=0)) + owner)


def _tied(rules: Rules) -> int:
    return SHARED if rules.held(won=0, tied=1) else TIED


def patterns_of(position: Position) -> list[int]:
    """The pattern of each board."""
    found = []
    for board, (x, o) in enumerate(zip(position.x_cells, position.o_cells, strict=True)):
        if (position.x_boards | position.o_boards) >> board & 1:
            found.append(int(_won(position.rules, position.o_boards >> board & 1, FULL & ~(x | o))))
        elif x | o == FULL:
            found.append(_tied(position.rules))
        else:
            found.append(int(_NUMBER[_TERNARY[x] + 2 * _TERNARY[o]]))
    return found


def transformed(cell_order: Integers) -> Integers:
    """Each pattern's number after cell `i` has moved to `cell_order[i]`."""
    moved = BITS @ (1 << cell_order)
    undecided = _NUMBER[_TERNARY[moved[_X]] + 2 * _TERNARY[moved[_O]]]
    return np.concatenate([undecided, WON + 2 * moved.repeat(2) + _ALL[WON:TIED] % 2, _ALL[TIED:]])


def aligned(count: int, dtype: np.dtype) -> NDArray[np.void]:
    """Zeroed records that start on a cache line."""
    raw = np.zeros(count * dtype.itemsize + 64, np.uint8)
    start = -raw.ctypes.data % 64
    return raw[start : start + count * dtype.itemsize].view(dtype)


def pattern_table(rules: Rules) -> NDArray[np.void]:
    """A `PATTERN` record for each pattern. Rule sets that differ only in their goal share one."""
    return _pattern_table(Rules(rules.won, rules.tied))


@cache
def _pattern_table(rules: Rules) -> NDArray[np.void]:
    table = aligned(PATTERNS, PATTERN)
    table["playable"] = PLAYABLE
    table["key"] = np.random.PCG64(0).random_raw(PATTERNS).view(np.int64)
    table["flags"] = (PLAYABLE == 0) << CLOSED
    ties_count = _tied(rules) == SHARED
    for side in (0, 1):
        held = OWNED[side] | (_ALL >= SHARED)
        reachable = held | WINNABLE[side] | (UNDECIDED & ties_count)
        flags = held << HELD | (WINNING_CELLS[side] != 0) << THREATENED | reachable << REACHABLE
        table["flags"] |= flags << 9 * side
        table["prospect"][:, side] = np.where(UNDECIDED, _prospect(side, ties_count), held)
        for cell in range(9):
            table["after"][:, side, cell] = _after(rules, side, 1 << cell)
    return table


def _after(rules: Rules, side: int, cell: int) -> Integers:
    """The pattern that follows each one when `side` marks the mask `cell`."""
    marks = MARKS.copy()
    marks[side] |= cell & PLAYABLE
    empty = PLAYABLE & ~cell
    return np.select(
        [_ALL >= TIED, ~UNDECIDED, _HAS_LINE[marks[side]], empty == 0],
        [_ALL, _won(rules, _ALL % 2, empty), _won(rules, side, empty), _tied(rules)],
        _NUMBER[_TERNARY[marks[0]] + 2 * _TERNARY[marks[1]]],
    )


def _prospect(side: int, ties_count: bool) -> NDArray[np.float64]:
    """The hand-written guess at the chance that `side` comes to hold an undecided board."""
    mine, theirs = (
        sum(_LINE_WORTH[np.bitwise_count(MARKS[s] & line)] * (MARKS[1 - s] & line == 0) for line in LINES)
        for s in (side, 1 - side)
    )
    return np.asarray((mine + _TIE_WORTH * ties_count) / (mine + theirs + _TIE_WORTH))
