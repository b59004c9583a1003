"""The search's settings, as `python -m scripts.training.tune` found them by playing matches.

Margins are in score units (256 to a unit of log-odds). Costs and depths are in 64ths of a turn.
"""

TUNING = {
    # The mover stands if its evaluation is this far above beta, plus so much for each turn left.
    "stand_margin": 185,
    "stand_slope": 148,
    # After a move, no pegs are tried if the evaluation is this far below alpha, or above beta.
    "futile_margin": 153,
    "futile_slope": 100,
    "ample_margin": 138,
    "ample_slope": 118,
    # The cost of a move for each unit of log-odds by which its evaluation is below alpha.
    "shortfall_cost": 35,
    # An action's cost for each unit of logit below the policy's favourite, and of ln(rank).
    "move_doubt": 8,
    "move_rank": 7,
    "pegs_doubt": 25,
    "pegs_rank": 47,
    # An action is dropped once its cost is this much more than the depth left.
    "move_slack": 30,
    "pegs_slack": 5,
    # Costs are scaled by this, in 64ths, on the best line, and grow by this for each turn left.
    "best_line_scale": 50,
    "scale_slope": 4,
    # The depth given back for a capture, and taken from a node of which the table knows nothing.
    "capture_refund": 17,
    "unknown_cost": 11,
    # Skipping a turn costs this much depth, and is tried when this far above beta.
    "skip_cost": 125,
    "skip_margin": 38,
    # How many more pegs are paired for every four turns left.
    "width_slope": 11,
    # What a full history adds to a logit, in the policy's units.
    "move_history": 100,
    "pegs_history": 76,
}
