"""The static evaluation of a position: the network's inputs, and a hand-written baseline.

A score is SCORE_UNIT times the log-odds of a win. Both evaluations need the attack maps, and both
score for the *mover*, the side that makes the next move. The other side, the *waiter*, may still
have pegs to place, and `pending` is then 1.
"""

import numpy as np

from . import layout as at
from .attack_maps import capped_count, count_at, material, outnumbered_at, race_lead, turns_to_fill
from .board import PEGS_A_TURN, mix_bits
from .geometry import (
    BEARING,
    BOARD,
    CELL_MASK,
    HOLE_COUNT,
    INNER_RING,
    ONE_AHEAD,
    PLACE,
    PLACES,
    TWO_AHEAD,
    ZONE,
)
from .jit import compiled, count_bits, inlined, lowest_bit, rotate
from .layout import BANDS, CLASSES, LEADS, MATERIALS, PEG_BAND, PEG_CLASS, State, Weights
from .vectors import forward_pass

# The weights of the hand-written evaluation.
PIECE = 420
PEG = 8
SAFE_MOVE = 7
CONTROLLED_SQUARE = 4
CENTRE = 8
DEFENDED = 10
ISOLATED_NEAR_FOE = 40
LOOSE = 50
TEMPO = 30
RACE_WON = 500
RACE_TURN = 240

MAX_EVALUATION = 5000


def _band_comparison(band: int, others: int) -> int:
    """Compares a piece's peg band with the lowest and the highest in a set of them, as bits."""
    bands = [other for other in range(BANDS) if others >> other & 1]
    low, high = (1 + min(5, max(0, 3 + band - pick(bands))) if bands else 0 for pick in (min, max))
    return low * 7 + high


_BAND_COMPARISON = np.array(
    [[_band_comparison(b, bits) for bits in range(256)] for b in range(BANDS)], np.uint8
)


@inlined
def _exchange_value(state: State, attackers: int, cell: int) -> int:
    """How much more a piece is worth than its cheapest attacker, from 0 to 6 with 3 for equal."""
    fewest = HOLE_COUNT
    while attackers:
        pegs = state.pegs[lowest_bit(attackers)]
        attackers &= attackers - 1
        if pegs >> cell & 1:
            fewest = min(fewest, count_bits(pegs))
    surplus = 3 + PEG_BAND[count_bits(state.pegs[cell])] - PEG_BAND[fewest]
    return int(min(6, max(0, surplus)))


@inlined
def _neighbours(state: State, side: int, cell: int) -> tuple[int, int]:
    """Two facts about a piece's foes.

    The first is which way the nearest lies, and whether it has more pegs. The second is how the
    piece compares with the nearby foes that have the fewest and the most pegs.
    """
    foes, peg_count = state.pieces[side ^ 1], count_bits(state.pegs[cell])
    near, nearest, bands = ZONE[cell], 1 << 15, 0
    while foes:
        foe = lowest_bit(foes)
        foes &= foes - 1
        pegs = count_bits(state.pegs[foe])
        nearest = min(nearest, BEARING[side, cell, foe] + (pegs > peg_count))
        bands |= (near >> foe & 1) << PEG_BAND[pegs]
    return nearest & CELL_MASK, _BAND_COMPARISON[PEG_BAND[peg_count], bands & 255]


@compiled
def list_features(state: State, mover: int, pending: int) -> int:
    """Write the board's features and then each piece's to `state.features`, and count them.

    The features say who attacks, guards and is near what, and how the race stands. Each picks one
    row from a group in `layout.py`, whose shape gives the coordinates.
    """
    out = state.features
    balance = material(state, mover)
    lead = race_lead(state.fullest[mover], state.fullest[mover ^ 1] + PEGS_A_TURN * pending)
    out[0] = at.V_MATERIAL + pending * MATERIALS + balance
    out[1] = at.V_RACE + balance * LEADS + lead
    filling = (pending * 13 + turns_to_fill(state.fullest[mover])) * 13
    filling = (filling + turns_to_fill(state.fullest[mover ^ 1])) * 3
    out[2] = at.V_FILLING + filling + min(2, count_bits(state.pieces[0] | state.pieces[1]) - 4 >> 1)
    count = at.BOARD_FEATURES
    for waits in range(2):
        side, role = mover ^ waits, 2 * pending + waits
        own, other = state.pieces[side], state.pieces[side ^ 1]
        guards, guards_twice = state.attacks[side], state.attacks_twice[side]
        threats, threats_twice = state.attacks[side ^ 1], state.attacks_twice[side ^ 1]
        friendly, hostile = state.zone[side], state.zone[side ^ 1]
        forking, held = state.zone_twice[side ^ 1], outnumbered_at(state, side ^ 1)
        # Where our pieces cannot be taken, where they can afford to go, and where the foe's can.
        safe = BOARD & ~own & ~threats
        sound = safe | held & ~own
        enemy_entries = threats & ~own & ~other & (~guards | outnumbered_at(state, side))
        stage = min(2, count_bits(other) - 2)
        outflanked = other & (~hostile | state.zone_twice[side] & ~forking)
        freedom = fullest = runner_up = total = 0
        pieces = own
        while pieces:
            cell = lowest_bit(pieces)
            pieces &= pieces - 1
            pegs, near, place = state.pegs[cell], ZONE[cell], PLACE[side, cell]
            peg_count, escapes, centred = (
                count_bits(pegs),
                count_bits(pegs & safe),
                rotate(pegs, -cell),
            )
            peg_class = PEG_CLASS[peg_count]
            attackers = count_at(threats, threats_twice, cell)
            defenders = count_at(guards, guards_twice, cell)
            foes, friends = capped_count(3, near & other), capped_count(3, near & own)
            freedom, total = freedom + escapes, total + peg_count
            fullest, runner_up = max(fullest, peg_count), max(runner_up, min(fullest, peg_count))

            contact = ((role * 3 + attackers) * 3 + defenders) * 4 + foes
            cornered = (role * 6 + min(escapes, 5)) * 3 + (attackers > 0) + (foes > 0)
            exchange = role * 3 * 7
            if attackers:
                exchange += (1 + (defenders > 0)) * 7 + _exchange_value(state, other, cell)
            prey = (role * 4 + capped_count(3, near & enemy_entries)) * 4 + capped_count(
                3, pegs & sound
            )
            hunt = (role * 3 + capped_count(2, pegs & other)) * 4 + capped_count(
                3, pegs & safe & hostile
            )
            forward = (waits * 3 + place // 6) * 6 + count_bits(centred & TWO_AHEAD[side])
            inner = waits * 5 + (count_bits(centred & INNER_RING) + 1) // 2
            danger = (role * 4 + capped_count(3, near & other & ~guards)) * 3
            danger = (danger + capped_count(2, near & other & guards & ~pegs)) * 4
            danger = (danger + capped_count(3, near & own & ~threats)) * 3
            victims = (role * 4 + capped_count(3, near & other & ~threats)) * 4 + capped_count(
                3, pegs & own
            )
            victims = (victims * 3 + capped_count(2, near & outflanked)) * 3
            nearest, comparison = _neighbours(state, side, cell)
            leads = peg_count == state.fullest[side]
            standing = leads + (leads & (peg_count > state.fullest[side ^ 1]))
            out[count] = at.V_PLACE + (waits * PLACES + place) * CLASSES + peg_class
            out[count + 1] = at.V_PEGS + (waits * 3 + stage) * 25 + peg_count
            out[count + 2] = at.V_CONTACT + contact * 4 + friends
            out[count + 3] = at.V_ESCAPES + cornered * CLASSES + peg_class
            out[count + 4] = at.V_EXCHANGE + exchange
            out[count + 5] = at.V_PREY + prey * 4 + friends
            out[count + 6] = at.V_HUNT + hunt * 4 + capped_count(3, pegs & sound & forking)
            out[count + 7] = at.V_FORWARD + forward * 6 + count_bits(centred & ONE_AHEAD[side])
            out[count + 8] = at.V_REACH + inner * 13 + capped_count(12, pegs & BOARD)
            out[count + 9] = at.V_NEAREST + role * 4 * 7 * 2 + nearest
            out[count + 10] = at.V_DANGER + danger + (escapes > 0) + (pegs & safe & ~hostile != 0)
            out[count + 11] = at.V_VICTIMS + victims + capped_count(2, pegs & own & hostile)
            out[count + 12] = at.V_NEAR_FOES + (role * 7 * 7 + comparison) * 3 + standing
            count += at.PIECE_FEATURES

        loose = own & threats & (~guards | threats_twice & ~guards_twice)
        exposed = (role * 3 + capped_count(2, loose)) * 3 + capped_count(
            2, own & hostile & ~friendly
        )
        entries = guards & sound
        forks = (role * 4 + capped_count(3, entries & forking)) * 4 + capped_count(
            3, entries & hostile
        )
        first = 3 + 6 * waits
        out[first] = (
            at.V_FULLEST + (waits * 5 + count_bits(other) - 2) * 13 + turns_to_fill(fullest)
        )
        out[first + 1] = at.V_RUNNER_UP + (waits * 3 + stage) * 13 + turns_to_fill(runner_up)
        out[first + 2] = (
            at.V_TOTAL_PEGS + (waits * 5 + count_bits(own) - 2) * 16 + min(15, total >> 2)
        )
        out[first + 3] = at.V_FREEDOM + role * 16 + min(freedom, 15)
        out[first + 4] = at.V_THREATS + exposed * 3 + stage
        out[first + 5] = (
            at.V_FORKS + forks * 3 + capped_count(2, other & (friendly & ~hostile | held))
        )
    return count


@compiled
def evaluate_by_hand(state: State, mover: int, pending: int) -> int:
    """The baseline evaluation, which also plays the first round of a training from nothing."""
    score = TEMPO - pending * PEGS_A_TURN * PEG
    for waits in range(2):
        side = mover ^ waits
        own, guards, threats = state.pieces[side], state.attacks[side], state.attacks[side ^ 1]
        total = CONTROLLED_SQUARE * count_bits(guards) + DEFENDED * count_bits(own & guards)
        total -= ISOLATED_NEAR_FOE * count_bits(own & state.zone[side ^ 1] & ~state.zone[side])
        loose = own & threats & ~guards
        if waits:
            # The mover takes a loose piece, unless a peg that is still to come defends it.
            doomed = loose & ~state.zone[side] if pending else loose
            total -= (PIECE - LOOSE) * (doomed != 0)
        total -= LOOSE * count_bits(loose)
        while own:
            cell = lowest_bit(own)
            own &= own - 1
            pegs, place = state.pegs[cell], PLACE[side, cell]
            total += PIECE + PEG * count_bits(pegs)
            total += SAFE_MOVE * capped_count(8, pegs & BOARD & ~state.pieces[side] & ~threats)
            total += CENTRE * (place % 3 + min(place // 3, 5 - place // 3))
        score += -total if waits else total
    lead = turns_to_fill(state.fullest[mover ^ 1] + PEGS_A_TURN * pending)
    lead -= turns_to_fill(state.fullest[mover])
    race = RACE_TURN * lead + RACE_TURN // 2 + (RACE_WON if lead >= 0 else -RACE_WON)
    # The race counts for less the more captures it takes to get there.
    captures_away = count_bits(state.pieces[0] | state.pieces[1]) - 4
    return score + race // (1 + 2 * captures_away)


@compiled
def evaluate(state: State, weights: Weights, side: int, pegs_due: int) -> int:
    """The score for the side to act."""
    pending = 1 if pegs_due else 0
    mover = side ^ pending
    if state.hand_written:
        score = evaluate_by_hand(state, mover, pending)
    else:
        count = list_features(state, mover, pending)
        score = forward_pass(weights.rows, state.features, weights.output[pending], count)
    if state.noise:
        # The noise depends only on where the pieces stand. Otherwise the search would try pegs
        # until it found a position with favourable noise.
        random_bits = mix_bits(mix_bits(state.pieces[0] + state.seed) + state.pieces[1])
        error = ((random_bits & 255) + (random_bits >> 8 & 255) - 255) * state.noise >> 8
        score += -error if mover else error
    score = max(-MAX_EVALUATION, min(MAX_EVALUATION, score))
    return -score if pending else score
