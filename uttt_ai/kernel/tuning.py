"""The search's numbers, tuned on paired games. In scores 256 is a `LOGIT`; in depths 16 is a `PLY`."""

TUNING = {
    # A move is skipped when its estimate is this far below alpha...
    "futility_base": 50,
    "futility_per_ply": 52,
    # ...and trusted when it is this far above beta.
    "surplus_base": 95,
    "surplus_per_ply": 55,
    # Depth taken from every move but the first:
    "reduction_base": 2,
    "reduction_per_gap": 32,  # for each LOGIT that it trails the best-looking move
    "reduction_per_deficit": 80,  # for each LOGIT that it trails alpha
    "reduction_per_lateness": 8,  # for each unit of log2(its place) * log2(plies left)
    "reduction_off_line": 7,  # away from the principal line
    "root_reduction": 13,  # sixteenths of the usual
    # Depth given back. Each is under a ply, so every line still ends.
    "only_move_extension": 11,
    "free_move_extension": 4,
    "correction_weight": 22,  # sixteenths of the learnt error that are applied
    "aspiration": 50,
}
