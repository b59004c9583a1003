"""Bitboards of the squares that each side attacks, which the evaluation and the policy start from.

A piece's *zone* is every square that it attacks or could attack with one more peg.
"""

from .geometry import BOARD, HOLE_COUNT, ZONE
from .jit import compiled, count_bits, inlined, lowest_bit
from .layout import LEADS, State


@compiled
def compute_attack_maps(state: State) -> None:
    for side in range(2):
        attacks = attacks_twice = zone = zone_twice = zone_thrice = fullest = 0
        pieces = state.pieces[side]
        while pieces:
            cell = lowest_bit(pieces)
            pieces &= pieces - 1
            pegs, near = state.pegs[cell], ZONE[cell]
            attacks_twice |= attacks & pegs
            attacks |= pegs & BOARD
            zone_thrice |= zone_twice & near
            zone_twice |= zone & near
            zone |= near
            fullest = max(fullest, count_bits(pegs))
        state.attacks[side] = attacks
        state.attacks_twice[side] = attacks_twice
        state.zone[side] = zone
        state.zone_twice[side] = zone_twice
        state.zone_thrice[side] = zone_thrice
        state.fullest[side] = fullest


@inlined
def outnumbered_at(state: State, side: int) -> int:
    """Where a side would lose an exchange: two or more foes are near, and fewer friends.

    A capture is followed by pegs, so any piece that is near can join in.
    """
    other = side ^ 1
    by_two = state.zone_twice[other] & ~state.zone_twice[side]
    return int(by_two | state.zone_thrice[other] & ~state.zone_thrice[side])


@inlined
def count_at(once: int, twice: int, cell: int) -> int:
    """How many pieces cover a cell, given the maps of one and of two or more: 0, 1 or 2."""
    return (once >> cell & 1) + (twice >> cell & 1)


@inlined
def capped_count(most: int, cells: int) -> int:
    return min(most, count_bits(cells))


@inlined
def material(state: State, side: int) -> int:
    """Both sides' numbers of pieces, as an index below MATERIALS."""
    return 5 * (count_bits(state.pieces[side]) - 2) + count_bits(state.pieces[side ^ 1]) - 2


@inlined
def turns_to_fill(pegs: int) -> int:
    return max(0, HOLE_COUNT + 1 - pegs) >> 1


@inlined
def race_lead(own_pegs: int, other_pegs: int) -> int:
    """By how many turns one piece would be full before another, as an index below LEADS."""
    return min(LEADS - 1, max(0, turns_to_fill(other_pegs) - turns_to_fill(own_pegs) + LEADS // 2))
