"""The root of a search: iterative deepening, aspiration windows, and the whims that vary play."""

from uttt_ai.kernel.board import Record, frame_at, list_moves, summarise
from uttt_ai.kernel.compiling import entry, inline
from uttt_ai.kernel.estimates import look
from uttt_ai.kernel.evaluate import refresh
from uttt_ai.kernel.intrinsics import following
from uttt_ai.kernel.layout import DECISIVE, INFINITE, MAX_DEPTH, NO_MOVE, PLY, WIN
from uttt_ai.kernel.ordering import estimate_in, move_in, pack, rank_in, take_next
from uttt_ai.kernel.pruning import reduction, set_spread
from uttt_ai.kernel.search import out_of_budget, search

SOLVING_DEPTH = 48 * PLY
_SHORTENING_PLIES = 4  # searched after a proof, in case there is a quicker win or a longer defence


@inline
def _set_up(worker: Record, root: Record) -> None:
    summarise(worker, root)
    refresh(worker, root)
    worker.nodes = worker.next_poll = 0
    worker.stopped = worker.solving = False
    set_spread(worker, root)


@inline
def _shifted(score: int, whim: int) -> int:
    """A whim sways estimates, and never a won or lost game."""
    return score if abs(score) > DECISIVE else score + whim


@inline
def _search_root(worker: Record, root: Record, count: int, depth: int, alpha: int, beta: int) -> int:
    """Like `search`, but with whims, and leaving each new best move first and in the worker."""
    best, proven = -INFINITE, True
    for place in range(count):
        packed = root.moves[place]
        move = move_in(packed)
        whim = worker.whim[move]
        score = look(worker, root, move)
        child = following(root)
        if not child.proven:
            child.estimate = -score
            low, high = _shifted(alpha, -whim), _shifted(beta, -whim)
            reduced = depth - PLY
            if place:
                gap = max(0, rank_in(root.moves[0]) - rank_in(packed))
                reduced -= reduction(worker, root, depth, place, gap, 0) * worker.root_reduction // 16
                score = -search(worker, child, reduced, -low - 1, -low)
                if score > low and not child.proven and depth - PLY > max(reduced, worker.horizon):
                    score = -search(worker, child, depth - PLY, -low - 1, -low)
            if not place or low < score < high:
                score = -search(worker, child, depth - PLY, -high, -low)
            if worker.stopped:
                break
        proven &= child.proven
        swayed = _shifted(score, whim)
        best = max(best, swayed)
        if swayed > alpha:
            alpha, worker.best, worker.score = swayed, move, score
            for index in range(place, 0, -1):
                root.moves[index] = root.moves[index - 1]
            root.moves[0] = packed
            if swayed >= beta:
                break
    root.proven = proven
    return best


@entry
def think(worker: Record) -> None:
    """Search the root, which must be unfinished, until the budget ends or the result is proven."""
    root = frame_at(worker.frames, 0)
    _set_up(worker, root)

    # 1. Look one move ahead, whatever the budget, so that there is always a move to play.
    count = list_moves(worker, root)
    if worker.only_move != NO_MOVE:
        root.moves[0], count = worker.only_move, 1
    proven = worker.only_move == NO_MOVE
    for place in range(count):
        move = move_in(root.moves[place])
        score = look(worker, root, move)
        proven &= following(root).proven
        root.moves[place] = pack(_shifted(score, worker.whim[move]), score, move)
    for place in range(count):
        take_next(root, place, count)
    worker.best, worker.score, worker.depth = move_in(root.moves[0]), estimate_in(root.moves[0]), 1
    worker.proven = proven and (worker.score < -DECISIVE or worker.score == 0)

    # 2. Deepen, in a narrow window around the last score that widens each time it fails.
    last_depth = 0 if proven or worker.score >= WIN - 1 else worker.last_depth
    depth, score = worker.first_depth, rank_in(root.moves[0])
    while depth <= last_depth and not out_of_budget(worker):
        margin = worker.aspiration if abs(score) < DECISIVE else 2 * INFINITE
        alpha, beta = max(score - margin, -INFINITE), min(score + margin, INFINITE)
        while True:
            score = _search_root(worker, root, count, depth, alpha, beta)
            if worker.stopped or alpha < score < beta:
                break
            margin = 2 * margin if abs(score) < DECISIVE else 2 * INFINITE
            if score <= alpha:
                alpha = max(score - margin, -INFINITE)
            else:
                beta = min(score + margin, INFINITE)
        if worker.stopped:
            break
        worker.depth = min(depth, SOLVING_DEPTH) // PLY

        # 3. Stop once more depth cannot change the result.
        worker.proven = root.proven and worker.only_move == NO_MOVE
        if root.proven:
            break
        if worker.score > DECISIVE:
            last_depth = min(last_depth, depth + _SHORTENING_PLIES * PLY)
        depth += max(1, min(worker.deepening, last_depth - depth))

        # 4. A search this deep has all but run out of game, so finish it without reductions.
        if depth >= SOLVING_DEPTH and not worker.solving and last_depth == MAX_DEPTH:
            worker.solving, depth = True, MAX_DEPTH
    worker.proven |= worker.score > DECISIVE
