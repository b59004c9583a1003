"""How far the policy is from the search's choices, and for pegs from the network's.

The search tries only the pegs that the policy likes, so its choice alone would teach the policy
what it already believes. The network therefore scores every peg, beside one of the chosen pair.
"""

import math

import numpy as np

from eigen_widget.engine.kernel import layout as at
from eigen_widget.engine.kernel import peg_policy as pegs
from eigen_widget.engine.kernel.attack_maps import compute_attack_maps
from eigen_widget.engine.kernel.board import toggle_pegs
from eigen_widget.engine.kernel.evaluation import evaluate
from eigen_widget.engine.kernel.geometry import (
    ACTION_BITS,
    ACTION_MASK,
    BOARD,
    CELL_BITS,
    HOLES_AT,
)
from eigen_widget.engine.kernel.jit import compiled, int64, jit, lowest_bit
from eigen_widget.engine.kernel.layout import MAX_ACTIONS, State, Weights
from eigen_widget.engine.kernel.move_policy import OFF_BOARD, cell_state, move_features

from .samples import Array, load_position

MAX_FEATURES = 13
#: Ends an action's list of features.
END = -1
#: A peg that the network scores this much lower should be e times less likely.
TEMPERATURE = 20.0
#: The share of a peg's target that is the search's choice.
CHOSEN_SHARE = 0.3
#: Most pegs are hopeless, and too small an error is not worth adding up.
NEGLIGIBLE = 0.0003


@compiled
def _peg_features(
    state: State, side: int, origin: int, target: int, exits: int, row: Array
) -> None:
    """What `list_pegs` adds up for a peg. The first place is left for the pair's feature."""
    kind = state.purposes[target]
    row[1], row[2], row[3], row[4] = pegs.holder_features(state, side, origin)
    need, weight, urgency = pegs.purpose_features(state, side, origin)
    row[5], row[6], row[7] = need + kind, weight + kind, urgency + kind
    row[8] = pegs.hole_feature(side, origin, target)
    row[9] = at.P_CELL + (cell_state(state, side, target) if BOARD >> target & 1 else OFF_BOARD)
    if (state.pieces[0] | state.pieces[1]) >> target & 1:
        row[10], row[11] = pegs.occupant_features(state, side, target)
        row[12] = pegs.duel_feature(state, side, origin, target)
    elif BOARD >> target & 1:
        row[10] = pegs.square_feature(state, side, target, exits)


@compiled
def list_actions(state: State, side: int, partner: int, actions: Array, listed: Array) -> int:
    """The moves, or the pegs that can go with a `partner`, each with its features."""
    count, pieces, exits = 0, state.pieces[side], pegs.last_exits(state, side)
    while pieces:
        origin = lowest_bit(pieces)
        pieces &= pieces - 1
        targets = HOLES_AT[origin] & ~state.pegs[origin] if partner else state.pegs[origin] & BOARD
        while targets:
            target = lowest_bit(targets)
            targets &= targets - 1
            actions[count], row = origin << CELL_BITS | target, listed[count]
            for place in range(MAX_FEATURES):
                row[place] = END
            if partner:
                row[0] = pegs.pair_feature(state, side, partner, actions[count])
                _peg_features(state, side, origin, target, exits, row)
            else:
                for place, feature in enumerate(move_features(state, side, origin, target)):
                    row[place] = feature
            count += actions[count] != partner
    return count


@compiled
def _score_after(state: State, judge: Weights, side: int, pair: int) -> int:
    toggle_pegs(state, pair)
    compute_attack_maps(state)
    score = -evaluate(state, judge, side ^ 1, int64(0))
    toggle_pegs(state, pair)
    return score


@jit(fastmath=True, error_model="numpy")
def _soften(logits: Array) -> None:
    top, total = logits.max(), 0.0
    for index in range(len(logits)):
        logits[index] = math.exp(logits[index] - top)
        total += logits[index]
    logits /= total


@jit(fastmath=True, error_model="numpy")
def policy_loss(
    states: State, judges: Weights, batch: Array, policy: Array, gradient: Array
) -> float:
    """Add up the gradient of the cross-entropy, and return the chosen actions' log-loss."""
    state, total = states[0], 0.0
    actions, listed = (
        np.zeros(MAX_ACTIONS, np.int64),
        np.zeros((MAX_ACTIONS, MAX_FEATURES), np.int64),
    )
    said, wanted = np.zeros((2, MAX_ACTIONS))
    for number, sample in enumerate(batch):
        load_position(state, sample)
        compute_attack_maps(state)
        side, chosen = int64(sample.side), sample.action & ACTION_MASK
        partner = sample.action >> ACTION_BITS
        if partner:
            pegs.list_pegs(state, judges[0], side, int64(0))
            if number & 1:
                chosen, partner = partner, chosen
        count = list_actions(state, side, partner, actions, listed)
        for index in range(count):
            said[index] = wanted[index] = 0
            for feature in listed[index]:
                said[index] += policy[feature, 0] if feature != END else 0
            if partner:
                pair = partner | actions[index] << ACTION_BITS
                wanted[index] = _score_after(state, judges[0], side, pair) / TEMPERATURE
        _soften(said[:count])
        _soften(wanted[:count])
        share = CHOSEN_SHARE if partner else 1.0
        for index in range(count):
            error = said[index] - (1 - share) * wanted[index]
            if actions[index] == chosen:
                total -= math.log(said[index])
                error -= share
            for feature in listed[index, : MAX_FEATURES * (abs(error) > NEGLIGIBLE)]:
                if feature != END:
                    gradient[feature, 0] += error
    return total
