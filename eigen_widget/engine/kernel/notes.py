"""What the search notes in its table besides scores: evaluations, and lessons about layouts.

A *layout* is where the pieces stand, whatever their pegs. A search meets each one with many
different pegs, and they tend to share a best action and an error of the evaluation.

A note is one word, with the high bits of its key, so threads cannot tear it. Notes take every other
bucket, next to the one with the same position's score, so that one read from memory fetches both.
"""

from .jit import inlined
from .layout import Table
from .transposition_table import BUCKET_WORDS

NOT_NOTED = 1 << 16
_NUMBER_BITS, _LESSON_BITS = 16, 40
_NUMBER_MASK = (1 << _NUMBER_BITS) - 1
_MAX_CORRECTION = 2000


@inlined
def score_key(key: int) -> int:
    """The key under which the search probes and stores, which keeps it out of the notes."""
    return key & ~BUCKET_WORDS


@inlined
def _slot(table: Table, key: int) -> int:
    return (key | BUCKET_WORDS) & (len(table) - 1)


@inlined
def _number(note: int) -> int:
    return note << 64 - _NUMBER_BITS >> 64 - _NUMBER_BITS


@inlined
def noted_evaluation(table: Table, key: int) -> int:
    note: int = table[_slot(table, key)]
    return NOT_NOTED if (note ^ key) >> _NUMBER_BITS else _number(note)


@inlined
def note_evaluation(table: Table, key: int, score: int) -> None:
    table[_slot(table, key)] = key & ~_NUMBER_MASK | score & _NUMBER_MASK


@inlined
def noted_lesson(table: Table, layout: int) -> tuple[int, int]:
    """The action that was last best in this layout, and how much to add to its evaluations."""
    note: int = table[_slot(table, layout)]
    note = 0 if (note ^ layout) >> _LESSON_BITS else note
    return (note & (1 << _LESSON_BITS) - 1) >> _NUMBER_BITS, _number(note)


@inlined
def note_lesson(table: Table, layout: int, action: int, correction: int) -> None:
    number = max(-_MAX_CORRECTION, min(_MAX_CORRECTION, correction)) & _NUMBER_MASK
    check = layout >> _LESSON_BITS << _LESSON_BITS
    table[_slot(table, layout)] = check | action << _NUMBER_BITS | number
