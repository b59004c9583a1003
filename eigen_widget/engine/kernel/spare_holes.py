"""Sets of the opponent's empty holes, which let one proof stand for many placements of pegs.

A set is one word for each of the opponent's pieces. A piece keeps its *slot* in the set as it
moves, and its word is written as if it stood on cell 0. Each call of the deep solver has a *frame*,
with a set of its own in `state.spare`.
"""

from .board import is_race, wins_this_turn
from .geometry import BOARD, CELL_BITS, CELL_MASK, HOLES_AT, NO_ACTION
from .jit import compiled, count_bits, inlined, lowest_bit, rotate
from .layout import MAX_PIECES, State, Words


@compiled
def assign_slots(state: State) -> None:
    """Give each of the opponent's pieces its slot, and empty the first frame's spare set."""
    pieces = state.pieces[state.prover ^ 1]
    for slot in range(MAX_PIECES):
        state.spare[0, slot] = 0
        if pieces:
            state.slots[lowest_bit(pieces)] = slot
            pieces &= pieces - 1


@inlined
def holes_of(state: State, cell: int) -> int:
    """A piece's empty holes, as a set has them."""
    return rotate(HOLES_AT[cell] & ~state.pegs[cell], -cell)


@inlined
def spare_aims(state: State, frame: int, cell: int) -> int:
    """The cells at which a piece's spare holes point."""
    return rotate(state.spare[frame, state.slots[cell]], cell)


@inlined
def copy_to_child(state: State, frame: int) -> None:
    for slot in range(MAX_PIECES):
        state.spare[frame + 1, slot] = state.spare[frame, slot]


@inlined
def intersect_with_child(state: State, frame: int) -> None:
    """Keep only the holes that the call below has kept."""
    for slot in range(MAX_PIECES):
        state.spare[frame, slot] &= state.spare[frame + 1, slot]


@inlined
def is_all_kept(state: State, frame: int) -> bool:
    """Whether the call below has kept every hole."""
    lost = 0
    for slot in range(MAX_PIECES):
        lost |= state.spare[frame, slot] & ~state.spare[frame + 1, slot]
    return lost == 0


@compiled
def toggle_spare_moves(state: State, frame: int) -> None:
    """Put a peg in every spare hole that points at a square, or take them out again."""
    pieces = state.pieces[state.prover ^ 1]
    while pieces:
        cell = lowest_bit(pieces)
        pieces &= pieces - 1
        state.pegs[cell] ^= spare_aims(state, frame, cell) & BOARD


@inlined
def toggle_hole(state: State, holes: Words, peg: int) -> None:
    """Add a peg's hole to a set, or take it out."""
    cell = peg >> CELL_BITS
    holes[state.slots[cell]] ^= 1 << (peg - cell & CELL_MASK)


@compiled
def first_peg(state: State, holes: Words) -> int:
    """A peg for one of a set's holes, or NO_ACTION. Pegs that point at a piece come first."""
    aims = state.pieces[state.prover]
    for _ in range(2):
        pieces = state.pieces[state.prover ^ 1]
        while pieces:
            cell = lowest_bit(pieces)
            pieces &= pieces - 1
            targets = rotate(holes[state.slots[cell]], cell) & aims
            if targets:
                return cell << CELL_BITS | lowest_bit(targets)
        aims = -1
    return NO_ACTION


@compiled
def keep_unfilled(state: State, frame: int, slack: int, margin: int) -> None:
    """Give up spare holes until no piece with more than `margin` holes can come down to that."""
    pieces = state.pieces[state.prover ^ 1]
    while pieces:
        cell = lowest_bit(pieces)
        pieces &= pieces - 1
        holes, slot = holes_of(state, cell), state.slots[cell]
        if margin < count_bits(holes) <= slack + margin:
            spare = state.spare[frame, slot]
            while count_bits(holes & ~spare) <= margin:
                spare &= spare - 1
            state.spare[frame, slot] = spare


@compiled
def wins_whatever_is_filled(state: State, frame: int, pegs: int) -> bool:
    """Whether a prover that wins this turn still does, if so many pegs fill any pieces they can."""
    opponents, kept = state.pieces[state.prover ^ 1], state.doubtful[frame]
    pieces, filled = opponents, 0
    while pieces:
        cell = lowest_bit(pieces)
        pieces &= pieces - 1
        if 0 < count_bits(holes_of(state, cell)) <= pegs:
            kept[state.slots[cell]], state.pegs[cell] = state.pegs[cell], HOLES_AT[cell]
            filled |= 1 << cell
    wins = filled == 0 or (not is_race(state) and wins_this_turn(state, state.prover))
    while filled:
        cell = lowest_bit(filled)
        filled &= filled - 1
        state.pegs[cell] = kept[state.slots[cell]]
    return wins
