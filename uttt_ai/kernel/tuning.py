"""The search's numbers, tuned on paired games. In scores 256 is a `LOGIT`; in depths 16 is a `PLY`."""

TUNING = {
    # Estimates grow wilder as the board fills, so margins and gaps are measured by a spread. In 256ths:
    "spread_base": 48,
    "spread_growth": 41,  # for each 256 in the square of the cells that are out of play
    "widest_spread_at": 61,  # cells out of play
    # A move is skipped when its estimate is this far below alpha...
    "futility_base": 58,
    "futility_per_ply": 65,
    # ...and trusted when it is this far above beta.
    "surplus_base": 132,
    "surplus_per_ply": 110,
    # A score from too shallow a search is trusted when it is this far outside the window.
    "shortfall_base": 36,
    "shortfall_per_ply": 42,
    # Depth taken from every move but the first:
    "reduction_per_gap": 42,  # for each LOGIT that it trails the best-looking move
    "reduction_per_deficit": 84,  # for each LOGIT that it trails alpha
    "reduction_per_lateness": 5,  # for each unit of log2(its place) * log2(plies left)
    "reduction_per_reply": 1,  # for each reply that it allows beyond the usual
    "free_reply_reduction": 36,  # if the reply may be on any board
    "history_credit": 95,  # spared, for the best history
    "killer_credit": 11,  # spared, for the killer move
    "root_reduction": 13,  # sixteenths of the usual
    "unseen_reduction": 8,  # from all the moves of a position that the table does not know
    # Depth given back. The sum stays under a ply, so every line still ends.
    "extension_per_lead": 16,  # for each LOGIT that the first move leads the second
    "most_lead_extension": 10,
    "free_move_extension": 5,
    "horizon": 22,  # the most depth at which looking one move ahead is enough
    "killer_hope": 170,  # how far below a cut a position's estimate may be, for its killer to be tried first
    "optimism": 15,  # added to each move's estimate, for its mover
    "correction_weight": 16,  # sixteenths of each learnt error that are applied
    "correction_pace": 150,
    "history_pace": 56,  # for each ply of depth at which a later move cuts
    "first_history_pace": 11,  # and at which the first does
    "aspiration": 55,
    "deepening": 32,  # from one iteration to the next
}
