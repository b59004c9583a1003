"""The hand-written evaluation: the baseline, and the teacher of the network's first generation."""

from .attack_maps import turns_to_fill, up_to
from .board import PEGS_A_TURN
from .geometry import BOARD, PLACE
from .jit import compiled, count_bits, lowest_bit
from .layout import State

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
def judge_by_hand(state: State, mover: int, pending: int) -> int:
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
