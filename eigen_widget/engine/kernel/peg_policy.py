"""The policy's logits for pegs. `move_policy.py` says how they are made and packed.

A side has over a hundred empty holes, so as little as possible is worked out for each. Most
features belong to the piece that takes the peg, or to the cell that the peg points at.
"""

from . import layout as at
from .attack_maps import capped_count, count_at, material, outnumbered_at, race_lead
from .geometry import (
    BOARD,
    CELL_BITS,
    CELL_MASK,
    CELLS,
    DIRECTION,
    DIRECTIONS,
    HOLES_AT,
    PLACE,
    ZONE,
)
from .jit import compiled, count_bits, inlined, int64, lowest_bit
from .layout import (
    BANDS,
    DANGER_STATES,
    LEADS,
    MATERIALS,
    PEG_BAND,
    PIECE_STATES,
    PURPOSES,
    State,
    Weights,
)
from .move_policy import (
    HISTORY_BITS,
    LOGIT_SHIFT,
    OFF_BOARD,
    PAYLOAD_MASK,
    PEGS,
    cell_state,
    piece_state,
)

#: The purposes of a peg. Each is followed by its more pressing kinds.
IDLE, GUARD, ATTACK, CONTEST, PATH = 0, 1, 4, 6, 7


@inlined
def _purpose_at_piece(state: State, side: int, cell: int) -> int:
    """What a peg that points at a piece is for."""
    is_theirs = state.attacks[side ^ 1] >> cell & 1
    if state.pieces[side] >> cell & 1:
        return int(GUARD + is_theirs + (is_theirs & ~state.attacks[side] >> cell))
    return int(ATTACK + is_theirs)


@inlined
def _danger_state(state: State, side: int, cell: int) -> int:
    other = side ^ 1
    escapes = state.pegs[cell] & BOARD & ~state.pieces[side] & ~state.attacks[other]
    index = capped_count(2, ZONE[cell] & state.pieces[other]) * 4 + capped_count(3, escapes)
    return int(index * 2 + (escapes & ~state.zone[other] != 0))


@inlined
def _contest(state: State, side: int, cell: int) -> int:
    ours = count_at(state.attacks[side], state.attacks_twice[side], cell)
    return ours * 3 + count_at(state.attacks[side ^ 1], state.attacks_twice[side ^ 1], cell)


@inlined
def holder_features(state: State, side: int, cell: int) -> tuple[int, int, int, int]:
    """The features of a peg that depend only on the piece that takes it."""
    other = side ^ 1
    peg_count = count_bits(state.pegs[cell])
    leads = peg_count == state.fullest[side]
    stage = min(2, (count_bits(state.pieces[0] | state.pieces[1]) - 3) >> 1)
    contact = count_at(state.attacks[other], state.attacks_twice[other], cell) * 3
    contact = (contact + count_at(state.attacks[side], state.attacks_twice[side], cell)) * 3
    contact = (contact + count_at(state.zone[other], state.zone_twice[other], cell)) * 3
    return (
        at.P_PEGS + leads * 25 + peg_count,
        at.P_MATERIAL + leads * MATERIALS + material(state, side),
        at.P_RACE + (leads * 3 + stage) * LEADS + race_lead(peg_count, state.fullest[other]),
        at.P_CONTACT + contact + count_at(state.zone[side], state.zone_twice[side], cell),
    )


@inlined
def purpose_features(state: State, side: int, cell: int) -> tuple[int, int, int]:
    """For the piece that takes a peg, three features to which the peg's purpose is added."""
    own, other, threats = state.pieces[side], state.pieces[side ^ 1], state.attacks[side ^ 1]
    peg_count, guards = count_bits(state.pegs[cell]), state.attacks[side]
    urgency = capped_count(2, own & threats & ~guards) * 3 + capped_count(2, other & guards)
    return (
        at.P_NEED
        + ((threats >> cell & 1) * DANGER_STATES + _danger_state(state, side, cell)) * PURPOSES,
        at.P_PEG_BAND
        + ((peg_count == state.fullest[side]) * BANDS + PEG_BAND[peg_count]) * PURPOSES,
        at.P_URGENCY + (urgency * 5 + (count_bits(own | other) - 3 >> 1)) * PURPOSES,
    )


@inlined
def occupant_features(state: State, side: int, cell: int) -> tuple[int, int]:
    """The features of a peg that points at a piece."""
    owner = state.pieces[1] >> cell & 1
    kind = (owner ^ side) * 2 + (count_bits(state.pieces[owner]) == 2)
    support = ((owner ^ side) * 9 + _contest(state, side, cell)) * 3
    support += capped_count(2, ZONE[cell] & state.pieces[owner])
    return (
        at.P_OCCUPANT + kind * PIECE_STATES + piece_state(state, owner, cell),
        at.P_TARGET + support * DANGER_STATES + _danger_state(state, owner, cell),
    )


@inlined
def last_exits(state: State, side: int) -> int:
    """The squares that are the only safe move of an enemy piece within reach."""
    foes, exits = state.pieces[side ^ 1] & state.zone[side], 0
    safe = BOARD & ~state.pieces[side ^ 1] & ~state.attacks[side]
    while foes:
        escapes = state.pegs[lowest_bit(foes)] & safe
        exits |= 0 if escapes & escapes - 1 else escapes
        foes &= foes - 1
    return exits


@inlined
def square_feature(state: State, side: int, cell: int, exits: int) -> int:
    """The feature of a peg that points at an empty square."""
    near, other = ZONE[cell], side ^ 1
    index = _contest(state, side, cell) * 3
    index = (index + capped_count(2, near & state.pieces[other] & ~state.attacks[other])) * 3
    index = (index + capped_count(2, near & state.pieces[side] & ~state.attacks[side])) * 2
    index = (index + (exits >> cell & 1)) * 2
    return int(at.P_SQUARE + index + (outnumbered_at(state, side) >> cell & 1))


@inlined
def duel_feature(state: State, side: int, origin: int, target: int) -> int:
    """How the piece that takes a peg compares with the piece that the peg points at."""
    threats, pegs = state.attacks[side ^ 1], state.pegs[target]
    surplus = int64(PEG_BAND[count_bits(state.pegs[origin])]) - PEG_BAND[count_bits(pegs)]
    index = (state.pieces[side ^ 1] >> target & 1) * 7 + min(6, max(0, 3 + surplus))
    index = (index * 2 + (pegs >> origin & 1)) * 2 + (threats >> origin & 1)
    index = index * 2 + (state.attacks[side] >> origin & 1)
    return int(at.P_DUEL + index * 2 + (threats >> target & 1))


@inlined
def hole_feature(side: int, origin: int, target: int) -> int:
    return int(at.P_HOLE + PLACE[side, origin] * DIRECTIONS + DIRECTION[side, origin, target])


@inlined
def pair_feature(state: State, side: int, first: int, second: int) -> int:
    """How two pegs go together: apart, in one piece, or at one cell. It follows `list_pegs`."""
    one, other = state.purposes[first & CELL_MASK], state.purposes[second & CELL_MASK]
    relation = 3 * (first & CELL_MASK == second & CELL_MASK)
    if first >> CELL_BITS == second >> CELL_BITS:
        relation = 1 + (count_bits(state.pegs[first >> CELL_BITS]) == state.fullest[side])
    return int(at.P_PAIR + (relation * PURPOSES + min(one, other)) * PURPOSES + max(one, other))


@inlined
def _weigh_cells(state: State, weights: Weights, side: int) -> None:
    policy, logits, purposes = weights.policy, state.cell_logits, state.purposes
    for cell in range(CELLS):
        logits[cell], purposes[cell] = policy[at.P_CELL + OFF_BOARD], IDLE
    occupied, exits = state.pieces[0] | state.pieces[1], last_exits(state, side)
    cells = state.zone[side] & ~occupied
    while cells:
        cell = lowest_bit(cells)
        cells &= cells - 1
        is_theirs = state.attacks[side ^ 1] >> cell & 1
        path = PATH + capped_count(2, ZONE[cell] & state.pieces[side ^ 1])
        purposes[cell] = CONTEST if is_theirs else path
        logits[cell] = (
            policy[at.P_CELL + cell_state(state, side, cell) & PAYLOAD_MASK]
            + policy[square_feature(state, side, cell, exits) & PAYLOAD_MASK]
        )
    cells = state.zone[side] & occupied
    while cells:
        cell = lowest_bit(cells)
        cells &= cells - 1
        logit = policy[at.P_CELL + cell_state(state, side, cell) & PAYLOAD_MASK]
        for feature in occupant_features(state, side, cell):
            logit += policy[feature & PAYLOAD_MASK]
        logits[cell], purposes[cell] = logit, _purpose_at_piece(state, side, cell)


@compiled
def list_pegs(state: State, weights: Weights, side: int, ply: int) -> int:
    """Write every legal peg to the ply's candidates, piece by piece."""
    out, history, policy = state.candidates[ply], state.history[side, PEGS], weights.policy
    _weigh_cells(state, weights, side)
    logits, purposes, by_purpose = state.cell_logits, state.purposes, state.purpose_logits
    count, trust = 0, state.tuning.pegs_history
    pieces, occupied = state.pieces[side], state.pieces[0] | state.pieces[1]
    while pieces:
        origin = lowest_bit(pieces)
        pieces &= pieces - 1
        base = 0
        for feature in holder_features(state, side, origin):
            base += policy[feature & PAYLOAD_MASK]
        need, band, urgency = purpose_features(state, side, origin)
        need, band, urgency = need & PAYLOAD_MASK, band & PAYLOAD_MASK, urgency & PAYLOAD_MASK
        for kind in range(PURPOSES):
            by_purpose[kind] = (
                base + policy[need + kind] + policy[band + kind] + policy[urgency + kind]
            )
        first = count
        targets = holes = HOLES_AT[origin] & ~state.pegs[origin]
        while targets:
            target = lowest_bit(targets)
            targets &= targets - 1
            peg = origin << CELL_BITS | target
            logit = logits[target] + by_purpose[purposes[target]]
            logit += policy[hole_feature(side, origin, target)]
            logit += history[peg] * trust >> HISTORY_BITS
            out[count & 255] = logit << LOGIT_SHIFT | peg
            count += 1
        targets = holes & occupied
        while targets:
            target = lowest_bit(targets)
            targets &= targets - 1
            logit = policy[duel_feature(state, side, origin, target) & PAYLOAD_MASK]
            out[first + count_bits(holes & (1 << target) - 1) & 255] += logit << LOGIT_SHIFT
    return count
