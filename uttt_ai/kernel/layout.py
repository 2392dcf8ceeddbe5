"""The records that kernels work on, and the units of their fields."""

import numpy as np

from uttt_ai.kernel.patterns import PATTERNS
from uttt_ai.kernel.tuning import TUNING

# A move is 16 * board + cell.
MOVES = 144
NO_MOVE = 255
FREE = 9  # in place of a forced board
MAX_PLY = 82

# Scores are for the side to move. An estimate is the log-odds of the expected score, times LOGIT.
LOGIT = 256
MAX_ESTIMATE = 4000
WIN = 30000  # less the plies that it takes
DECISIVE = 29000
INFINITE = 31000
UNKNOWN = 32000

PLY = 16  # depth counts in sixteenths, so that reductions can be fine
MAX_DEPTH = 250 * PLY  # more than any game can use up

# The network: LANES for each side's view, then HIDDEN, then TOP, then the score.
LANES = 64
HIDDEN = 16
TOP = 32
ACTIVATION_BITS = 9  # 1.0 is 1 << 9
WEIGHT_BITS = 10
MAX_HIDDEN = 8  # with MAX_WEIGHT, this keeps every sum within 32 bits
MAX_WEIGHT = 4

HABITS = 1 << 14  # slots in each table of what a search learns


def turned(lane: int, turn: int, group: int) -> int:
    """The lane `turn` places on, going round within its group of lanes."""
    return lane - lane % group + (lane + turn) % group


def diagonals(outputs: int, inputs: int) -> list[int]:
    """The order in which `simd` reads a flattened matrix: by diagonal, then lane, in pairs of inputs."""
    turns = min(inputs // 2, outputs)
    return [
        turned(lane, turn, turns) * inputs + start + 2 * (lane % turns) + half
        for turn in range(turns)
        for start in range(0, inputs, 2 * turns)
        for lane in range(outputs)
        for half in (0, 1)
    ]


def _record(*fields: tuple[object, ...]) -> np.dtype:
    """A record padded to whole cache lines."""
    packed = np.dtype(list(fields), align=True)
    return np.dtype([*fields, ("padding", "u1", 64 - packed.itemsize % 64)], align=True)


NETWORK = _record(
    ("board_rows", "i2", (9, PATTERNS, LANES)),
    ("forced_pattern_rows", "i2", (PATTERNS, 2 * LANES)),
    ("forced_board_rows", "i2", (FREE + 1, 2 * LANES)),
    ("hidden_weights", "i2", HIDDEN * 2 * LANES),  # in the order of `diagonals`
    ("hidden_bias", "i4", HIDDEN),
    ("top_weights", "i2", TOP * HIDDEN),
    ("top_bias", "i4", TOP),
    ("out_weights", "i4", TOP),
    ("skip_weights", "i4", HIDDEN),
    ("out_bias", "i4"),
)

# One position on the search's stack. Its child is the next frame in memory.
FRAME = _record(
    ("accumulator", "i2", (2, LANES)),  # the sum of the boards' rows, as X sees them and as O does
    ("patterns", "u2", 16),  # nine boards; the one at FREE is a closed stand-in
    ("boards", "i8"),  # seven masks: see `patterns`
    ("key", "i8"),
    ("side", "u1"),
    ("forced", "u1"),
    ("played", "u1"),  # the board of the move that led here
    ("ply", "u1"),  # from the root
    ("proven", "?"),  # whether the score or bound just returned for this frame rests on no estimate
    ("estimate", "i4"),
    ("spread", "i2"),  # see `pruning`
    ("inverse_spread", "i2"),
    ("moves", "i8", 81),  # each packed under its score: see `ordering`
)

# All that one thread needs to search.
WORKER = _record(
    ("rule_row", "i2", LANES),
    # Addresses of arrays that the Python side keeps alive.
    ("frames", "i8"),
    ("patterns", "i8"),
    ("network", "i8"),  # 0 for the hand-written evaluation
    ("table", "i8"),
    ("clock", "i8"),
    ("table_mask", "i8"),
    ("salt", "i8"),  # keeps apart the entries of searches that must not share them
    ("age", "i8"),
    # The goal.
    ("meets_goal", "i1", 512),
    ("finishers", "u2", 512),  # the boards of which any one more would meet the goal
    ("most_wins", "?"),
    ("line_wins", "?"),
    # The budget.
    ("stop", "?"),  # set by any thread
    ("stopped", "?"),
    ("solving", "?"),  # whether to trust no estimate at all
    ("node_limit", "i8"),
    ("deadline", "i8"),
    ("next_poll", "i8"),
    ("first_depth", "i8"),
    ("last_depth", "i8"),
    ("only_move", "i8"),
    ("whim", "i2", MOVES),  # added to each root move's estimate, to vary play
    # The result.
    ("nodes", "i8"),
    ("best", "i8"),
    ("score", "i8"),
    ("depth", "i8"),
    ("proven", "?"),
    # What the search learns as it goes.
    ("corrections", "i2", (3, HABITS)),
    ("killers", "u1", HABITS),
    ("history", "i2", (2, 9, MOVES)),
    *((name, "i4") for name in TUNING),
)

# One labelled position from self-play. The kernel writes the first six fields.
SAMPLE = np.dtype(
    [
        ("patterns", "u2", 9),
        ("side", "u1"),
        ("forced", "u1"),
        ("score", "i2"),
        ("proven", "?"),
        ("kind", "u1"),
        ("target", "f4"),  # the expected score to learn
        ("rules", "u1"),  # a place in `ALL_RULES`
        ("result", "i1"),  # of the game, for the side to move
    ],
    align=True,
)
