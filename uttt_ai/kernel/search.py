"""Alpha-beta below the root.

Scores are fail-soft: at or below alpha an upper bound, at or above beta a lower one. With each
score the search sets `frame.proven`: whether it rests on finished games alone. Pruning and
reductions only ever return estimates, so they can delay a proof but never make a false one.
"""

from uttt_ai.kernel import table
from uttt_ai.kernel.board import Record, best_case, play, playable_boards, playable_cells, verdict
from uttt_ai.kernel.compiling import inline, inner
from uttt_ai.kernel.correction import learn_error
from uttt_ai.kernel.estimates import recall
from uttt_ai.kernel.evaluate import update
from uttt_ai.kernel.history import learn_cut
from uttt_ai.kernel.intrinsics import lowest_bit, nanoseconds
from uttt_ai.kernel.layout import DECISIVE, FREE, INFINITE, NO_MOVE, PLY, UNKNOWN, WIN
from uttt_ai.kernel.ordering import (
    estimate_in,
    killer_of,
    move_in,
    rank_moves,
    remember_killer,
    take_next,
    try_killer,
)
from uttt_ai.kernel.pruning import extension, margin, move_reduction, reduction, set_spread
from uttt_ai.kernel.table import LOWER, PROVEN, UPPER

POLL_NODES = 1024  # between looks at the clock
MAX_PRUNING_DEPTH = 14 * PLY
MAX_SHORTFALL = 6 * PLY
UNSEEN_DEPTH = 6 * PLY  # from here up, a position that the table does not know is seldom important


@inline
def out_of_budget(worker: Record) -> bool:
    if worker.nodes >= worker.next_poll:
        worker.next_poll = min(worker.nodes + POLL_NODES, worker.node_limit)
        late = nanoseconds(worker.clock) >= worker.deadline
        worker.stopped = worker.stop or late or worker.nodes >= worker.node_limit
    return worker.stopped


@inline
def _last_ply(worker: Record, frame: Record, beta: int) -> int:
    """The best score one move on. This is too cheap to be worth an entry in the table or a move order."""
    score, frame.proven = try_killer(worker, frame)
    if score >= beta > -INFINITE:
        return score
    best, proven = -INFINITE, True
    boards = playable_boards(frame)
    while boards:
        board = lowest_bit(boards)
        boards &= boards - 1
        cells, memo = playable_cells(worker, frame, board), table.memo_of(worker, frame, board)
        while cells:
            move = board << 4 | lowest_bit(cells)
            cells &= cells - 1
            score, frame.proven = recall(worker, frame, memo, move)
            if score >= beta:
                remember_killer(worker, frame, move)
                return score
            best = max(best, score)
            proven &= frame.proven
    frame.proven = proven or abs(best) > DECISIVE
    return best


@inline
def _known_score(worker: Record, frame: Record, known: int, depth: int, alpha: int, beta: int) -> int:
    """The score that the table's data settles, or UNKNOWN. A proof holds at any depth."""
    flags, score = table.flags_of(known), table.score_of(known, frame.ply)
    frame.proven = flags & PROVEN != 0
    shortfall, doubt = depth - table.depth_of(known), 0
    if not frame.proven:
        if beta - alpha > 1 or worker.solving or shortfall > MAX_SHORTFALL:
            return UNKNOWN
        if shortfall > 0:
            if max(abs(score), abs(beta)) > DECISIVE:
                return UNKNOWN
            doubt = margin(frame, worker.shortfall_base, worker.shortfall_per_ply, shortfall)
    if flags & LOWER and score - doubt >= beta:
        return score - doubt
    if flags & UPPER and score + doubt <= alpha:
        return score + doubt
    return score if flags == LOWER | UPPER | PROVEN else UNKNOWN


@inner
def search(worker: Record, frame: Record, depth: int, alpha: int, beta: int) -> int:
    """Score a position that has no `verdict`. The score means nothing once `worker.stopped`."""
    # 1. Stop where the best that is left for one side is no use to it.
    worker.nodes += 1
    frame.proven = True
    if alpha >= 0 and best_case(worker, frame, frame.side) == 0:
        return 0
    if beta <= 0 and best_case(worker, frame, frame.side ^ 1) == 0:
        return 0
    if alpha >= WIN - frame.ply - 1:
        return WIN - frame.ply - 1

    # 2. At the horizon, look one move ahead.
    if depth <= worker.horizon:
        return _last_ply(worker, frame, beta)
    if out_of_budget(worker):
        return 0

    # 3. Use what the table knows.
    key = table.key_of(worker, frame)
    set_spread(worker, frame)
    known = table.probe(worker, key)
    settled = _known_score(worker, frame, known, depth, alpha, beta)
    if settled != UNKNOWN:
        return settled

    # 4. Where the position looks far too good, one estimate may show that it is.
    best_move, prunable = table.move_of(known), depth <= MAX_PRUNING_DEPTH
    surplus = margin(frame, worker.surplus_base, worker.surplus_per_ply, depth - PLY)
    if (
        prunable
        and best_move == NO_MOVE
        and frame.estimate + worker.killer_hope - surplus >= beta > -DECISIVE
    ):
        estimate, certain = try_killer(worker, frame)
        if estimate - surplus >= beta and not certain:
            frame.proven = False
            return estimate - surplus

    count, highest, second = rank_moves(worker, frame, best_move)
    full_depth = depth - PLY + worker.free_move_extension * (frame.forced == FREE)
    if depth >= UNSEEN_DEPTH and not table.flags_of(known) and not worker.solving:
        full_depth -= worker.unseen_reduction
    best, bound, proven, killer = -INFINITE, UPPER, True, killer_of(worker, frame)
    for place in range(count):
        packed = take_next(frame, place, count)
        move, estimate = move_in(packed), estimate_in(packed)

        # 5. Give more depth to a move that stands out, and less to one that comes late or looks worse.
        wanted = reduced = full_depth
        if not place:
            wanted = reduced = full_depth + extension(worker, frame, max(0, estimate - second))
        elif not worker.solving:
            cut = reduction(worker, frame, depth, place, highest - estimate, alpha - estimate)
            reduced -= max(0, cut + move_reduction(worker, frame, move, killer))

        # 6. Take the estimate's word where it is far outside the window.
        ceiling = estimate + margin(frame, worker.futility_base, worker.futility_per_ply, max(reduced, 0))
        if abs(estimate) > DECISIVE:
            score, certain = estimate, True
        elif prunable and estimate <= alpha and move != best_move and (reduced <= 0 or ceiling <= alpha):
            best, proven = max(best, estimate), False
            break  # the moves that follow look worse still
        elif prunable and estimate - surplus >= beta > -DECISIVE:
            score, certain = estimate - surplus, False
        else:
            # 7. Search it: with a null window after the first, and again in full if it surprises.
            child = play(worker, frame, move)
            table.prefetch_bucket(worker, child, child.forced)
            score, certain = -verdict(worker, child), True
            if score == -UNKNOWN:
                update(worker, frame, child, move)
                child.estimate = -estimate
                if place:
                    score = -search(worker, child, reduced, -alpha - 1, -alpha)
                    if score > alpha and not child.proven and wanted > max(reduced, worker.horizon):
                        score = -search(worker, child, wanted, -alpha - 1, -alpha)
                if not place or alpha < score < beta:
                    score = -search(worker, child, wanted, -beta, -alpha)
                if worker.stopped:
                    return 0
                certain = child.proven

        # 8. One refutation is proof enough; any other score needs every move to be proven.
        proven &= certain
        best = max(best, score)
        if score >= beta:
            best_move, bound, proven = move, LOWER, certain
            remember_killer(worker, frame, move)
            learn_cut(worker, frame, place, depth)
            break
        if score > alpha:
            best_move, bound, alpha = move, LOWER | UPPER, score

    # 9. Remember the result, and how far it was from the estimate.
    frame.proven = proven or (bound == LOWER | UPPER and best > DECISIVE)
    table.store(worker, key, frame.ply, best_move, bound | PROVEN * frame.proven, depth, best)
    if bound & (LOWER if best > frame.estimate else UPPER):
        learn_error(worker, frame, best, depth)
    return best
