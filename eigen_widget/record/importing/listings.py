"""Takes the line numbers off a record that was copied from an editor or a listing."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

_LINE_NUMBER = re.compile(r"[\s\ufeff]*+([0-9]{1,7})(?:[ \t]*+([|│:)]|\.(?!\.))|(?=\s|$))")
# A turn's number is never followed by a tag or another number, so a number that is must be a line
# number.
_A_WHOLE_LINE = re.compile(r"\s*+(?:\\?\[\w++ |\(?[0-9]{1,4}\\?[.)](?![0-9]))")


def first_numbered_line(head: list[str]) -> int | None:
    """Where among a file's opening lines the line numbers start, if it has them."""
    filled = [(place, _LINE_NUMBER.match(line)) for place, line in enumerate(head) if line.strip()]
    numbered = [(place, match) for place, match in filled if match]
    if not numbered or any("{" in line for line in head[: numbered[0][0]]):
        return None
    run = [numbered[0][1]]
    for (_, last), (_, match) in pairwise(numbered):
        if int(match[1]) != int(last[1]) + 1:
            break
        run.append(match)
    for place, match in numbered[: len(run)] if len(run) > 1 or len(filled) == 1 else ():
        above = "".join(head[:place])
        if above.count("{") <= above.count("}") and _A_WHOLE_LINE.match(head[place], match.end()):
            return numbered[0][0]
    return None


def without_line_numbers(lines: Iterable[str], first: int) -> Iterator[str]:
    """Each number becomes spaces, so that columns stay. A wrapped line has none."""
    expected = None
    for place, line in enumerate(lines):
        match = _LINE_NUMBER.match(line) if place >= first else None
        if match and expected in (None, int(match[1])):
            expected = int(match[1]) + 1
            line = " " * match.end() + line[match.end() :]
        yield line
