"""Two judges of a surveyed position: the fitted network, and the hand-written baseline.

Both judge for the *mover*, the side that makes the next move. The other side, the *waiter*, may
still have pegs to place (`pending` is then 1). A score is SCORE_UNIT times the log-odds of a win.
"""

from . import layout as at
from .board import PEGS_A_TURN, scramble
from .geometry import BOARD, HOLE_COUNT, INNER_RING, ONE_AHEAD, PLACE, TWO_AHEAD, ZONE
from .jit import compiled, count_bits, forward_pass, inlined, lowest_bit, rotate
from .layout import CLASSES, LEADS, MATERIALS, WEIGHT_BAND, WEIGHT_CLASS, State, Weights
from .survey import material, race_lead, times, turns_to_fill, up_to

MOST_EVALUATION = 5000


@inlined
def _cheapest_attacker(state: State, attackers: int, cell: int) -> int:
    fewest = HOLE_COUNT
    while attackers:
        pegs = state.pegs[lowest_bit(attackers)]
        attackers &= attackers - 1
        if pegs >> cell & 1:
            fewest = min(fewest, count_bits(pegs))
    return fewest


@compiled
def list_features(state: State, mover: int, pending: int) -> int:
    """Write the network's active inputs to `state.features`, and return their number."""
    out = state.features
    balance = material(state, mover)
    out[0] = at.V_MATERIAL + pending * MATERIALS + balance
    lead = race_lead(state.fullest[mover], state.fullest[mover ^ 1] + PEGS_A_TURN * pending)
    out[1] = at.V_RACE + balance * LEADS + lead
    count = 2
    for waits in range(2):
        side = mover ^ waits
        role = 2 * pending + waits
        own, other = state.pieces[side], state.pieces[side ^ 1]
        guards, guards_twice = state.attacks[side], state.attacks_twice[side]
        threats, threats_twice = state.attacks[side ^ 1], state.attacks_twice[side ^ 1]
        friends, friends_twice = state.zone[side], state.zone_twice[side]
        foes, foes_twice = state.zone[side ^ 1], state.zone_twice[side ^ 1]
        safe = BOARD & ~own & ~threats
        # Squares to which an enemy piece can come without being taken for nothing.
        open_doors = threats & ~own & ~other & ~guards
        stage = min(2, count_bits(other) - 2)
        freedom = 0
        pieces = own
        while pieces:
            cell = lowest_bit(pieces)
            pieces &= pieces - 1
            pegs = state.pegs[cell]
            weight = count_bits(pegs)
            weight_class, place = WEIGHT_CLASS[weight], PLACE[side, cell]
            attackers, defenders = (
                times(threats, threats_twice, cell),
                times(guards, guards_twice, cell),
            )
            near_foes, near_friends = (
                times(foes, foes_twice, cell),
                times(friends, friends_twice, cell),
            )
            escapes = count_bits(pegs & safe)
            freedom += escapes
            centred = rotate(pegs, -cell)

            out[count] = at.V_PLACE + (waits * 18 + place) * CLASSES + weight_class
            out[count + 1] = at.V_PEGS + (waits * 3 + stage) * 25 + weight
            contact = (((role * 3 + attackers) * 3 + defenders) * 3 + near_foes) * 3 + near_friends
            out[count + 2] = at.V_CONTACT + contact * 2 + (weight_class > 0)
            cornered = (role * 6 + min(escapes, 5)) * 3 + (attackers > 0) + (near_foes > 0)
            out[count + 3] = at.V_ESCAPES + cornered * CLASSES + weight_class
            entries = (role * 4 + up_to(3, pegs & safe & foes)) * 4
            entries += up_to(3, ZONE[cell] & open_doors)
            out[count + 4] = at.V_ENTRIES + entries * 2 + (near_friends > 0)
            forward = (waits * 3 + place // 6) * 6 + count_bits(centred & TWO_AHEAD[side])
            out[count + 5] = at.V_FORWARD + forward * 6 + count_bits(centred & ONE_AHEAD[side])
            inner = (count_bits(centred & INNER_RING) + 1) >> 1
            out[count + 6] = at.V_REACH + (waits * 5 + inner) * 13 + up_to(12, pegs & BOARD)
            count += 7
            if attackers:
                cheapest = _cheapest_attacker(state, other, cell)
                stake = min(6, max(0, 3 + WEIGHT_BAND[weight] - WEIGHT_BAND[cheapest]))
                out[count] = at.V_EXCHANGE + (role * 2 + (defenders > 0)) * 7 + stake
                count += 1

        turns = turns_to_fill(state.fullest[side])
        out[count] = at.V_FULLEST + (waits * 5 + count_bits(other) - 2) * 13 + turns
        out[count + 1] = at.V_SPACE + waits * 25 + up_to(24, guards & ~threats)
        out[count + 2] = at.V_FREEDOM + role * 16 + min(freedom, 15)
        loose = own & threats & (~guards | threats_twice & ~guards_twice)
        exposed = (role * 3 + up_to(2, loose)) * 3 + up_to(2, own & foes & ~friends)
        out[count + 3] = at.V_THREATS + exposed * 3 + stage
        count += 4
    return count


# The hand-written evaluation's terms.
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


@compiled
def _hand_written(state: State, mover: int, pending: int) -> int:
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
            total += SAFE_MOVE * up_to(8, pegs & BOARD & ~state.pieces[side] & ~threats)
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
        score = _hand_written(state, mover, pending)
    else:
        count = list_features(state, mover, pending)
        score = forward_pass(weights.rows, state.features, count, weights.output[pending])
    if state.noise:
        # The misjudgement depends on where the pieces stand, so pegs cannot fish for a good one.
        luck = scramble(scramble(state.pieces[0] + state.seed) + state.pieces[1])
        error = ((luck & 255) + (luck >> 8 & 255) - 255) * state.noise >> 8
        score += -error if mover else error
    score = max(-MOST_EVALUATION, min(MOST_EVALUATION, score))
    return -score if pending else score
