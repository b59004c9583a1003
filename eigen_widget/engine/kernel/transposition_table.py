"""The transposition table: pairs of words, `key ^ entry` and `entry`.

Threads share it without locks. A pair torn by two writers fails the check and reads as missing.
"""

from .jit import inlined
from .layout import Table

MISSING = 0
LOWER, UPPER, EXACT = 1, 2, 3
#: A bucket is two pairs: one keeps the deepest entry, the other takes the rest.
BUCKET_WORDS = 4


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
def probe(table: Table, key: int) -> int:
    bucket = key & (len(table) - BUCKET_WORDS)
    for slot in (bucket, bucket + 2):
        entry: int = table[slot + 1]
        if table[slot] ^ entry == key:
            return entry
    return MISSING


@inlined
def store(table: Table, key: int, entry: int) -> None:
    slot = key & (len(table) - BUCKET_WORDS)
    kept = table[slot + 1]
    if table[slot] ^ kept != key and depth_of(kept) > depth_of(entry):
        slot += 2
    table[slot] = key ^ entry
    table[slot + 1] = entry
