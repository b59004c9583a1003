"""The search's settings, as `python -m scripts.training.tune` found them by playing matches.

Margins are in score units (256 to a unit of log-odds). Costs and depths are in 64ths of a turn.
"""

TUNING = {
    # A node is cut off if its evaluation is this far above beta, plus the slope for each turn left.
    "move_reverse_futility_margin": 176,
    "move_reverse_futility_slope": 98,
    # After a move, no pegs are tried if the evaluation is this far below alpha, or above beta.
    "pegs_futility_margin": 172,
    "pegs_futility_slope": 81,
    "pegs_reverse_futility_margin": 106,
    "pegs_reverse_futility_slope": 86,
    # No pegs are tried with this little depth left, where the network judges them better.
    "pegs_horizon": 95,
    # A move's cost for each unit of log-odds that its evaluation is below alpha, or above beta.
    "shortfall_cost": 44,
    "surplus_cost": 42,
    # An action's cost for each unit of logit below the policy's favourite, and of ln(rank).
    "move_logit_cost": 18,
    "move_rank_cost": 5,
    "pegs_logit_cost": 19,
    "pegs_rank_cost": 36,
    # An action costs this much more if the best so far is a unit of log-odds below alpha.
    "move_deficit_cost": 13,
    "pegs_deficit_cost": 37,
    # An action is dropped once its cost is this much more than the depth left.
    "move_overdraft": 52,
    "pegs_overdraft": 8,
    # Costs are scaled by this, in 64ths, on the best line, and grow by this for each turn left.
    "best_line_scale": 38,
    "scale_slope": 3,
    # The depth given back for a capture, and taken from a node of which the table knows nothing.
    "capture_extension": 26,
    "unknown_cost": 4,
    # A null move skips a turn. It costs this much depth, and is tried when this far above beta.
    "null_move_cost": 89,
    "null_move_margin": 47,
    # How many more pegs are paired for every four turns left.
    "width_slope": 18,
    # From this depth on, the root's best move is tried with every peg.
    "every_peg_depth": 295,
    # What a full history adds to a logit, in the policy's units.
    "move_history": 150,
    "pegs_history": 180,
    # What a history gains for each turn of depth, in 16s, when its action is the best.
    "reward": 45,
    # How far an evaluation moves, in 64ths, by its occupancy's correction and the table's score.
    "move_correction": 22,
    "pegs_correction": 70,
    "table_trust": 21,
    # A correction moves by this many 64ths of the error found, and more for each turn of depth.
    "correction_rate": 12,
    "correction_slope": 7,
    "max_correction_error": 120,
}
