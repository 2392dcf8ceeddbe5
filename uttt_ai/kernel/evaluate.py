"""Estimates of unfinished positions: the network's, and a hand-written one."""

import numpy as np

from uttt.rules import LINES, NUMBERS
from uttt_ai.kernel.board import Record, frame_at, mask, pattern_at, playable_boards, summarise
from uttt_ai.kernel.compiling import entry, inline, inner
from uttt_ai.kernel.intrinsics import record_reader
from uttt_ai.kernel.layout import FREE, LANES, MAX_ESTIMATE, NETWORK
from uttt_ai.kernel.patterns import THREATENED
from uttt_ai.kernel.simd import read_out, replace_row

network_at = record_reader(NETWORK)

# The hand-written terms, in score units.
LINE_VALUE = 700  # for each line of boards, times the chance of holding all three
BOARD_VALUE = 300  # for each board, where their number decides the game
SIDE_BOARD_VALUE = 60  # for each board, where only a line does
TURN_VALUE = 20
FREE_MOVE_VALUE = 70
CAPTURE_VALUE = 60  # for being able to win a board at once

_LINES = np.array([NUMBERS[line] for line in LINES], np.uint8) - np.uint8(1)


@inner
def hand_written(worker: Record, frame: Record) -> int:
    """Weigh each side's prospects on the boards by what the goal needs."""
    board_value = SIDE_BOARD_VALUE if worker.line_wins and not worker.most_wins else BOARD_VALUE
    total = 0.0
    for view in range(2):
        side, worth = frame.side ^ view, 0.0
        for board in range(9):
            worth += board_value * pattern_at(worker.patterns, frame.patterns[board]).prospect[side]
        if worker.line_wins:
            for line in range(len(_LINES)):
                chance = 1.0
                for place in range(3):
                    chance *= pattern_at(worker.patterns, frame.patterns[_LINES[line, place]]).prospect[side]
                worth += LINE_VALUE * chance
        total += -worth if view else worth
    can_capture = mask(frame, THREATENED + 9 * frame.side) & playable_boards(frame) != 0
    return int(total) + TURN_VALUE + FREE_MOVE_VALUE * (frame.forced == FREE) + CAPTURE_VALUE * can_capture


@inline
def refresh(worker: Record, frame: Record) -> None:
    """Sum the frame's accumulator from nothing."""
    if worker.network:
        rows = network_at(worker.network, 0).board_rows
        for view in range(2):
            for lane in range(LANES):
                frame.accumulator[view, lane] = worker.rule_row[lane]
            for board in range(9):
                for lane in range(LANES):
                    frame.accumulator[view, lane] += rows[board, frame.patterns[board] ^ view, lane]


@inline
def update(worker: Record, frame: Record, child: Record, move: int) -> None:
    """Give the child its accumulator, from its parent's and the one board that changed."""
    if worker.network:
        board = move >> 4 & 15
        old, new = frame.patterns[board], child.patterns[board]
        replace_row(worker.network, child.accumulator, frame.accumulator, board, old, new)


@inline
def evaluate(worker: Record, frame: Record) -> int:
    """The estimate for the side to move. The accumulator must be up to date."""
    if worker.network:
        pattern = frame.patterns[frame.forced] ^ frame.side
        score = read_out(worker.network, frame.accumulator, frame.side, frame.forced, pattern)
    else:
        score = hand_written(worker, frame)
    return max(-MAX_ESTIMATE, min(MAX_ESTIMATE, score))


@entry
def evaluate_root(worker: Record) -> int:
    root = frame_at(worker.frames, 0)
    summarise(worker, root)
    refresh(worker, root)
    return evaluate(worker, root)
