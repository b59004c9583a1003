"""Works out every ending in which all pieces are full, up to three against three.

No peg can be placed there, and a full piece moves alike in every direction. So a position is just
two sets of squares, the mover's and the waiter's, and the board's eight symmetries keep its value.
Round n finds the positions that end in n turns, counting both sides'. What is left is drawn.

The engine finds the short endings by search, so it needs only a list of the few long ones.
"""

import argparse
import textwrap
from collections import Counter
from dataclasses import dataclass
from itertools import combinations, count, product
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from eigen_widget.engine.kernel.geometry import CELL_BITS, CELL_OF
from eigen_widget.engine.kernel.jit import jit
from eigen_widget.rules import SQUARES, Position
from eigen_widget.rules.geometry import OFFSETS, SIZE

Array: TypeAlias = "np.ndarray[Any, Any]"

#: A value is the number of turns to the end: odd if the mover wins, and even if it loses.
DRAWN, IMPOSSIBLE = 0, -1
#: Every set of two or three squares.
SETS = [squares for size in (2, 3) for squares in combinations(range(SIZE * SIZE), size)]
NUMBER_OF = {squares: number for number, squares in enumerate(SETS)}
MAX_MOVES = 3 * len(OFFSETS)
#: The least value that the engine does not search for: a loss in three.
LONG = 6
LONG_FILE = Path(__file__).parents[1] / "eigen_widget/engine/kernel/long_endings.py"
LONG_SOURCE = '''\
"""Written by `python -m scripts.full_endings --write`. `full_endings.py` reads it."""

#: Each is the mover's three cells and then the waiter's, six bits to a cell, in hexadecimal.
LONG_ENDINGS = """
{}
"""
'''


def _number(squares: Any) -> int:
    """A set's number, or IMPOSSIBLE for a single square."""
    return NUMBER_OF.get(tuple(sorted(set(squares))), IMPOSSIBLE)


def _images() -> Array:
    """`images[symmetry, set]`."""
    grid = np.arange(SIZE * SIZE).reshape(SIZE, SIZE)
    maps = [np.rot90(face, n).ravel().tolist() for face in (grid, grid.T) for n in range(4)]
    return np.array([[_number(to[s] for s in squares) for squares in SETS] for to in maps])


def _moves(sets: Array) -> Array:
    """For each set, its moves: the target, and the set afterwards. None takes its last friend."""
    moves = np.full((len(sets), MAX_MOVES, 2), IMPOSSIBLE)
    for row, squares in enumerate(SETS[number] for number in sets):
        found = []
        for origin, (east, north) in product(squares, OFFSETS):
            rank, file = origin // SIZE + north, origin % SIZE + east
            if 0 <= rank < SIZE and 0 <= file < SIZE:
                target = rank * SIZE + file
                found.append((target, _number(target if s == origin else s for s in squares)))
        found = [move for move in found if move[1] != IMPOSSIBLE]
        moves[row, : len(found)] = found
    return moves


@jit()
def _settle(
    values: Array, turns: int, moves: Array, left: Array, images: Array, rows: Array, turned: Array
) -> int:
    """Mark the positions that end in just so many turns, and count them."""
    settled, pairs = 0, SIZE * SIZE * (SIZE * SIZE - 1) // 2
    for waiter in range(values.shape[1]):
        for row in range(len(values)):
            if values[row, waiter] != DRAWN:
                continue
            wins, loses = False, True
            for index in range(MAX_MOVES):
                target, moved = moves[row, index, 0], moves[row, index, 1]
                if target == IMPOSSIBLE:
                    break
                rest = left[waiter, target]
                # One piece loses, and at two against two the side that has just moved wins.
                if rest == IMPOSSIBLE or (rest < pairs and moved < pairs):
                    wins = True
                    break
                after = values[rows[rest], images[turned[rest], moved]]
                is_known = DRAWN < after < turns
                wins |= is_known and after % 2 == 0
                loses &= is_known and after % 2 == 1
                if wins or not (loses or turns % 2):
                    break
            if wins or (loses and turns % 2 == 0):
                values[row, waiter] = turns
                settled += 1
    return settled


@dataclass(frozen=True)
class Endings:
    """The solved table of the endings with some numbers of full pieces.

    It is `values[row, waiter's set]`, with a row for each of the mover's sets up to symmetry.
    """

    values: Array
    movers: Array
    images: Array

    def value(self, position: Position) -> int:
        mover, waiter = (
            _number(SQUARES.index(p.square) for p in position.pieces() if p.side is side)
            for side in (position.side, position.side.opponent)
        )
        symmetry = self.images[:, mover].argmin()
        row = np.searchsorted(self.movers, self.images[symmetry, mover])
        return int(self.values[row, self.images[symmetry, waiter]])

    def census(self, movers: int, waiters: int) -> Counter[int]:
        """How many positions with these numbers of pieces have each value."""
        columns = np.array([len(squares) == waiters for squares in SETS])
        counts: Counter[int] = Counter()
        for number, values in zip(self.movers, self.values[:, columns], strict=True):
            if len(SETS[number]) == movers:
                copies = len(set(self.images[:, number]))
                tally = np.bincount(values[values != IMPOSSIBLE]).tolist()
                counts.update({value: copies * n for value, n in enumerate(tally) if n})
        return counts

    def long_endings(self) -> str:
        """The source of the engine's list, with each ending in one of its eight images."""
        keys = set()
        for row, column in zip(*np.nonzero(self.values >= LONG), strict=True):
            mover, waiter = min(self.images[:, [self.movers[row], column]].tolist())
            if len(squares := SETS[mover] + SETS[waiter]) == 6:
                keys.add(sum(CELL_OF[s] << CELL_BITS * n for n, s in enumerate(squares[::-1])))
        return LONG_SOURCE.format(textwrap.fill(" ".join(f"{k:09x}" for k in sorted(keys)), 100))

    def example(self, movers: int, waiters: int, value: int) -> Position:
        for row, column in zip(*np.nonzero(self.values == value), strict=True):
            sides = SETS[self.movers[row]], SETS[column]
            if tuple(map(len, sides)) == (movers, waiters):
                dark, light = (" ".join(f"{SQUARES[s]}:*" for s in side) for side in sides)
                return Position.parse(f"{dark} / {light} / dark move")
        raise LookupError(f"no position of {movers} against {waiters} has the value {value}")


def work_out() -> Endings:
    images = _images()
    movers, rows = np.unique(images.min(axis=0), return_inverse=True)
    masks = np.array([sum(1 << square for square in squares) for squares in SETS])
    is_pair = np.array([len(squares) == 2 for squares in SETS])
    is_over = is_pair[movers, None] & is_pair
    values = np.where((masks[movers, None] & masks != 0) | is_over, IMPOSSIBLE, DRAWN)
    values = values.astype(np.int8)
    # What is left of each set once a piece has landed on each square.
    left = np.repeat(np.arange(len(SETS))[:, None], SIZE * SIZE, axis=1)
    for number, squares in enumerate(SETS):
        for square in squares:
            left[number, square] = _number(set(squares) - {square})
    moves = _moves(movers)
    for turns in count(1):
        if not _settle(values, turns, moves, left, images, rows, images.argmin(axis=0)):
            break
    return Endings(values, movers, images)


def _verdict(value: int) -> str:
    if value == DRAWN:
        return "drawn"
    return f"{'wins' if value % 2 else 'loses'} in {(value + 1) // 2}"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.full_endings", description=__doc__)
    parser.add_argument("--write", action="store_true", help="write the engine's list again")
    options, endings = parser.parse_args(), work_out()
    if options.write:
        LONG_FILE.write_text(endings.long_endings(), encoding="utf-8", newline="\n")
    print("| Mover | Waiter | The mover | Positions | Share | Example |\n" + "| --- " * 6 + "|")
    for movers, waiters in ((3, 2), (2, 3), (3, 3)):
        counts = endings.census(movers, waiters)
        for value, number in sorted(counts.items(), key=lambda item: (-(item[0] % 2), item[0])):
            share, example = number / counts.total(), endings.example(movers, waiters, value)
            cells = movers, waiters, _verdict(value), f"{number:,}", f"{share:.3%}", f"`{example}`"
            print("|", " | ".join(map(str, cells)), "|")


if __name__ == "__main__":
    main()
