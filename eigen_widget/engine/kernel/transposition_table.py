"""The hash table that the search's threads share without locks. It holds three things.

A *search entry* is a bound, a depth, a best action and a score. It is stored as two words,
`key ^ entry` and `entry`, so a pair that two writers have torn reads as missing.

A *cached evaluation* saves running the network again on the same position.

An *occupancy entry* serves all positions whose pieces stand on the same squares, whatever their
pegs. These tend to share a best action and an error of the evaluation, so the entry holds that
action and a correction. Chess engines call the second a correction history.

The last two are one word each, with the high bits of the key, so threads cannot tear them. They
take every other bucket, next to the same position's search entry, so one read fetches both.
"""

from .jit import inlined
from .layout import Words

MISSING = 0
LOWER, UPPER, EXACT = 1, 2, 3
#: A bucket is two pairs: one keeps the deepest entry, the other takes the rest.
BUCKET_WORDS = 4

NOT_CACHED = 1 << 16
_NUMBER_BITS, _OCCUPANCY_BITS = 16, 40
_NUMBER_MASK = (1 << _NUMBER_BITS) - 1
_MAX_CORRECTION = 2000


@inlined
def pack(bound: int, depth: int, action: int, score: int) -> int:
    return score << 40 | action << 16 | depth << 2 | bound


@inlined
def bound_of(entry: int) -> int:
    return entry & 3


@inlined
def depth_of(entry: int) -> int:
    return entry >> 2 & 0x3FFF


@inlined
def action_of(entry: int) -> int:
    return entry >> 16 & 0xFFFFFF


@inlined
def score_of(entry: int) -> int:
    return entry >> 40


@inlined
def probe(table: Words, key: int) -> int:
    bucket = key & (len(table) - BUCKET_WORDS)
    for slot in (bucket, bucket + 2):
        entry: int = table[slot + 1]
        if table[slot] ^ entry == key:
            return entry
    return MISSING


@inlined
def store(table: Words, key: int, entry: int) -> None:
    slot = key & (len(table) - BUCKET_WORDS)
    kept = table[slot + 1]
    if table[slot] ^ kept != key and depth_of(kept) > depth_of(entry):
        slot += 2
    table[slot] = key ^ entry
    table[slot + 1] = entry


@inlined
def score_key(key: int) -> int:
    """The key for a position's search entry, which avoids the one-word entries."""
    return key & ~BUCKET_WORDS


@inlined
def _slot(table: Words, key: int) -> int:
    return (key | BUCKET_WORDS) & (len(table) - 1)


@inlined
def _number(word: int) -> int:
    """The signed number in the low bits of a one-word entry."""
    return word << 64 - _NUMBER_BITS >> 64 - _NUMBER_BITS


@inlined
def probe_evaluation(table: Words, key: int) -> int:
    word: int = table[_slot(table, key)]
    return NOT_CACHED if (word ^ key) >> _NUMBER_BITS else _number(word)


@inlined
def store_evaluation(table: Words, key: int, score: int) -> None:
    table[_slot(table, key)] = key & ~_NUMBER_MASK | score & _NUMBER_MASK


@inlined
def probe_occupancy(table: Words, occupancy: int) -> tuple[int, int]:
    """The action that was last best with this occupancy, and the correction to its evaluations."""
    word: int = table[_slot(table, occupancy)]
    word = 0 if (word ^ occupancy) >> _OCCUPANCY_BITS else word
    return (word & (1 << _OCCUPANCY_BITS) - 1) >> _NUMBER_BITS, _number(word)


@inlined
def store_occupancy(table: Words, occupancy: int, action: int, correction: int) -> None:
    number = max(-_MAX_CORRECTION, min(_MAX_CORRECTION, correction)) & _NUMBER_MASK
    check = occupancy >> _OCCUPANCY_BITS << _OCCUPANCY_BITS
    table[_slot(table, occupancy)] = check | action << _NUMBER_BITS | number
