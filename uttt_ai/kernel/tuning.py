"""The search's tuned numbers. Scores are in `LOGIT`s and depths in `PLY`s (see `layout`)."""

TUNING = {
    # A move is skipped when its estimate is this far below alpha...
    "futility_base": 60,
    "futility_per_ply": 60,
    # ...and trusted when it is this far above beta.
    "surplus_base": 100,
    "surplus_per_ply": 100,
    # Depth taken from a later move: at once, for each LOGIT that it trails the best-looking move,
    # and for each unit of log2(its place) * log2(plies left).
    "reduction_base": 8,
    "reduction_per_gap": 32,
    "reduction_per_lateness": 4,
    "reduction_off_line": 8,  # more, away from the principal line
    "only_move_extension": 12,
    "history_weight": 32,  # what a full history is worth in move order
    "correction_weight": 16,  # sixteenths of the learnt error that are applied
    "aspiration": 40,
}
