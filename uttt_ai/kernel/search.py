"""Iterative-deepening alpha-beta.

Scores are fail-soft: at or below alpha an upper bound, at or above beta a lower one. With each
score the search sets `frame.proven`: whether it rests on finished games alone. Pruning and
reductions only ever return estimates, so they can delay a proof but never make a false one.
"""

from uttt_ai.kernel import table
from uttt_ai.kernel.board import (
    Record,
    best_case,
    frame_at,
    list_moves,
    play,
    playable_boards,
    playable_cells,
    summarise,
    verdict,
)
from uttt_ai.kernel.compiling import entry, inline, inner
from uttt_ai.kernel.correction import learn_error
from uttt_ai.kernel.evaluate import refresh, update
from uttt_ai.kernel.intrinsics import following, lowest_bit, nanoseconds, prefetch
from uttt_ai.kernel.layout import DECISIVE, FREE, INFINITE, MAX_DEPTH, NO_MOVE, PLY, UNKNOWN, WIN
from uttt_ai.kernel.ordering import (
    estimate_in,
    look,
    move_in,
    pack,
    rank_in,
    rank_moves,
    reduction,
    take_next,
)
from uttt_ai.kernel.table import LOWER, PROVEN, UPPER

POLL_NODES = 1024  # between looks at the clock
MAX_PRUNING_DEPTH = 8 * PLY
SOLVING_DEPTH = 48 * PLY
_SHORTENING_PLIES = 4  # searched after a proof, in case there is a quicker win or a longer defence


@inline
def _out_of_budget(worker: Record) -> bool:
    if worker.nodes >= worker.next_poll:
        worker.next_poll = min(worker.nodes + POLL_NODES, worker.node_limit)
        late = nanoseconds(worker.clock) >= worker.deadline
        worker.stopped = worker.stop or late or worker.nodes >= worker.node_limit
    return worker.stopped


@inline
def _last_ply(worker: Record, frame: Record, beta: int) -> int:
    """The best score one move on. This is too cheap to be worth a table or a move order."""
    best, proven = -INFINITE, True
    boards = playable_boards(frame)
    while boards:
        board = lowest_bit(boards)
        boards &= boards - 1
        cells = playable_cells(worker, frame, board)
        while cells:
            score = look(worker, frame, board << 4 | lowest_bit(cells))
            cells &= cells - 1
            if score >= beta:
                frame.proven = following(frame).proven
                return score
            best = max(best, score)
            proven &= following(frame).proven
    frame.proven = proven or abs(best) > DECISIVE
    return best


@inline
def _bring_forward(frame: Record, count: int, move: int) -> bool:
    """Put `move` first in the list, if it is there."""
    for index in range(count):
        if frame.moves[index] == move:
            frame.moves[index] = frame.moves[0]
            frame.moves[0] = move
            return True
    return False


@inner
def search(worker: Record, frame: Record, depth: int, alpha: int, beta: int) -> int:
    """Score a position that has no `verdict`. The score means nothing once `worker.stopped`."""
    # 1. Stop where the best that is left for one side is no use to it.
    frame.proven = True
    if alpha >= 0 and best_case(worker, frame, frame.side) == 0:
        return 0
    if beta <= 0 and best_case(worker, frame, frame.side ^ 1) == 0:
        return 0
    if alpha >= WIN - frame.ply - 1:
        return WIN - frame.ply - 1

    # 2. At the horizon, look one move ahead.
    if depth <= PLY:
        return _last_ply(worker, frame, beta)
    if _out_of_budget(worker):
        return 0

    # 3. Use what the table knows. A proof holds at any depth.
    on_line = beta - alpha > 1
    key = table.key_of(worker, frame)
    known = table.probe(worker, key)
    flags, score = table.flags_of(known), table.score_of(known, frame.ply)
    if flags & PROVEN or (table.depth_of(known) >= depth and not on_line and not worker.solving):
        bound = LOWER if score >= beta else UPPER if score <= alpha else LOWER | UPPER
        if flags & bound == bound:
            frame.proven = flags & PROVEN != 0
            return score

    # 4. Try the table's move before paying to rank the others.
    count = list_moves(worker, frame)
    unranked = 1 if _bring_forward(frame, count, table.move_of(known)) else 0
    if unranked:
        frame.moves[0] = pack(0, look(worker, frame, table.move_of(known)), table.move_of(known))
    full_depth = depth - PLY + worker.only_move_extension * (count == 1)
    full_depth += worker.free_move_extension * (frame.forced == FREE)
    best, best_move, bound, proven = -INFINITE, table.move_of(known), UPPER, True
    prunable, highest = depth <= MAX_PRUNING_DEPTH, 0
    for place in range(count):
        if place == unranked:
            highest = rank_moves(worker, frame, place, count)
        packed = take_next(frame, place, count) if place >= unranked else frame.moves[0]
        move, estimate = move_in(packed), estimate_in(packed)

        # 5. Give less depth to a move that comes late or looks worse.
        reduced = full_depth
        if place and not worker.solving:
            cut = reduction(worker, depth, place, highest - estimate, alpha - estimate)
            reduced -= max(0, cut if on_line else cut + worker.reduction_off_line)

        # 6. Take the estimate's word where it is far outside the window.
        ceiling = estimate + worker.futility_base + worker.futility_per_ply * max(reduced, 0) // PLY
        floor = estimate - worker.surplus_base - worker.surplus_per_ply * full_depth // PLY
        if abs(estimate) > DECISIVE:
            score, certain = estimate, True
        elif prunable and estimate <= alpha and place >= unranked and (reduced <= 0 or ceiling <= alpha):
            best, proven = max(best, estimate), False
            break  # the moves that follow look worse still
        elif prunable and floor >= beta > -DECISIVE:
            score, certain = floor, False
        else:
            # 7. Search it: with a null window after the first, and again in full if it surprises.
            child = play(worker, frame, move)
            prefetch(table.bucket_of(worker, table.key_of(worker, child)))
            score, certain = -verdict(worker, child), True
            if score == -UNKNOWN:
                update(worker, frame, child, move)
                child.estimate = -estimate
                if place:
                    score = -search(worker, child, reduced, -alpha - 1, -alpha)
                    if score > alpha and not child.proven and full_depth > max(reduced, PLY):
                        score = -search(worker, child, full_depth, -alpha - 1, -alpha)
                if not place or alpha < score < beta:
                    score = -search(worker, child, full_depth, -beta, -alpha)
                if worker.stopped:
                    return 0
                certain = child.proven

        # 8. One refutation is proof enough; any other score needs every move to be proven.
        proven &= certain
        best = max(best, score)
        if score >= beta:
            best_move, bound, proven = move, LOWER, certain
            break
        if score > alpha:
            best_move, bound, alpha = move, LOWER | UPPER, score

    # 9. Remember the result, and how far it was from the estimate.
    frame.proven = proven or (bound == LOWER | UPPER and best > DECISIVE)
    table.store(worker, key, frame.ply, best_move, bound | PROVEN * frame.proven, depth, best)
    if bound & (LOWER if best > frame.estimate else UPPER):
        learn_error(worker, frame, best, depth)
    return best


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
                reduced -= reduction(worker, depth, place, gap, 0) * worker.root_reduction // 16
                score = -search(worker, child, reduced, -low - 1, -low)
                if score > low and not child.proven and depth - PLY > max(reduced, PLY):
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
    summarise(worker, root)
    refresh(worker, root)
    worker.nodes = worker.next_poll = 0
    worker.stopped = worker.solving = False

    # 1. Look one move ahead, whatever the budget, so that there is always a move to play.
    count = list_moves(worker, root)
    if _bring_forward(root, count, worker.only_move):
        count = 1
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
    while depth <= last_depth and not _out_of_budget(worker):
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
        depth += PLY

        # 4. A search this deep has all but run out of game, so finish it without reductions.
        if depth >= SOLVING_DEPTH and not worker.solving and last_depth == MAX_DEPTH:
            worker.solving, depth = True, MAX_DEPTH
    worker.proven |= worker.score > DECISIVE
