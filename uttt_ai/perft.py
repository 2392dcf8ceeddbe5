"""Count move sequences with the kernel, to check its rules against other programs'."""

from uttt import Move, Position
from uttt_ai.kernel.worker import Worker, new_table
from uttt_ai.progress import Progress, quietly

KERNEL_DEPTH = 7  # the most in one call, since Ctrl+C waits for the kernel to return


def count_by_move(position: Position, depth: int, progress: Progress = quietly) -> dict[Move, int]:
    """For each legal move, how many sequences of exactly `depth` moves (1 or more) start with it."""
    worker = Worker(new_table(1))
    worker.prepare(position.rules, None)

    def count(start: Position, remaining: int) -> int:
        if remaining > KERNEL_DEPTH:
            return sum(count(start.play(move), remaining - 1) for move in start.legal_moves)
        worker.load(start)
        return worker.count_sequences(remaining)

    counts: dict[Move, int] = {}
    for move in position.legal_moves:
        progress("counting", len(counts), len(position.legal_moves))
        counts[move] = count(position.play(move), depth - 1)
    return counts
