"""A visit is one game being at one position. All that is counted of it fits in one number."""

from collections.abc import Iterator

from ...record import Tree
from ...record.tree import RESULTS
from .keys import keyed_actions, mirrored_code

#: The position was the mirror image of the one that it is filed under.
FLIPPED = 1
#: An earlier game has the same turns and result.
COPY = 2
#: This game has been here before: in the position, or in it with the same action. The second
#: pair counts mirror images too.
SAME_POSITION, SAME_PLAY, ALIKE_POSITION, ALIKE_PLAY = 4, 8, 16, 32
#: Above the flags are the result's place in `RESULTS`, and the code of the action as it was played.
RESULT_SHIFT, CODE_SHIFT = 6, 8


def visits_of(tree: Tree) -> tuple[list[int], list[int]]:
    """The key and the packed visit for each position of the main line."""
    keyed, result = keyed_actions(tree), RESULTS.index(tree.result) << RESULT_SHIFT
    keys = [key if key < mirror else mirror for key, mirror, _ in threes(keyed)]
    visits = [code << CODE_SHIFT | result | (mirror < key) for key, mirror, code in threes(keyed)]
    if len(set(keys)) < len(keys):
        _mark_returns(keyed, visits)
    return keys, visits


def threes(keyed: list[int]) -> Iterator[tuple[int, int, int]]:
    each = iter(keyed)
    return zip(each, each, each, strict=True)


def _mark_returns(keyed: list[int], visits: list[int]) -> None:
    seen: set[tuple[int, object]] = set()
    for step, (key, mirror, code) in enumerate(threes(keyed)):
        for fact in (
            (SAME_POSITION, key),
            (SAME_PLAY, (key, code)),
            (ALIKE_POSITION, min(key, mirror)),
            (ALIKE_PLAY, min((key, code), (mirror, mirrored_code(code)))),
        ):
            if fact in seen:
                visits[step] |= fact[0]
            seen.add(fact)
