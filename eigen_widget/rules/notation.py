"""Reads the text of a position into its parts. `Position` judges whether they can stand."""

import re

from .enums import Phase, Side
from .errors import PositionError, quoted
from .geometry import FULL, HOLES, SQUARES, hole_index, square_index
from .pieces import MAX_PIECES, SHIFT, Packed

MAX_CHARACTERS = 10_000
_STATES = {
    **{f"{s} {p}": (s, p) for s in Side for p in (Phase.MOVE, Phase.PEG1, Phase.PEG2)},
    **{f"{s} wins": (s, Phase.OVER) for s in Side},
}
_INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u2060\u00ad]")


def read_position(text: str) -> tuple[Packed, Packed, Side, Phase]:
    if not isinstance(text, str):
        raise PositionError(f"a position is written as text, not as {type(text).__name__}")
    if len(text) > MAX_CHARACTERS:
        raise PositionError(f"a position is at most {MAX_CHARACTERS:,} characters long")
    parts = _INVISIBLE.sub("", text).strip().strip("\"'`“”‘’").split("/")
    if len(parts) != 3:
        raise PositionError(
            f"{quoted(text)} is not a position: write dark's pieces / light's pieces / "
            "who does what next, as in 'a1:N b1:N / a6:S b6:S / dark move'"
        )
    taken: set[int] = set()
    dark, light = _read_side(Side.DARK, parts[0], taken), _read_side(Side.LIGHT, parts[1], taken)
    state = _STATES.get(" ".join(parts[2].lower().split()))
    if state is None:
        raise PositionError(
            f"{quoted(parts[2].strip())} does not say who does what next: "
            "write dark or light, then move, peg1, peg2 or wins"
        )
    return dark, light, *state


def _read_side(side: Side, text: str, taken: set[int]) -> Packed:
    pieces: list[int] = []
    words = re.sub(r" ?([:+]) ?", r"\1", " ".join(text.replace(",", " ").split())).split()
    for word in words:
        try:
            piece = _read_piece(word)
            if piece >> SHIFT in taken:
                raise ValueError(f"there is already a piece on {SQUARES[piece >> SHIFT]}")
            if len(pieces) == MAX_PIECES:
                raise ValueError(f"a side has at most {MAX_PIECES} pieces")
        except ValueError as error:
            raise PositionError(f"{side}'s piece {quoted(word)}: {error}") from None
        taken.add(piece >> SHIFT)
        pieces.append(piece)
    if not pieces:
        raise PositionError(f"{side} has no pieces")
    return tuple(sorted(pieces))


def _read_piece(word: str) -> int:
    name, _, holes = word.partition(":")
    piece = square_index(name) << SHIFT
    if not holes:
        raise ValueError(f"write its pegs after a colon, as in {name}:N+NE, or {name}:- for none")
    if holes == "*":
        return piece | FULL
    if holes in ("-", "–", "—", "−"):
        return piece
    for hole in map(hole_index, holes.split("+")):
        if piece >> hole & 1:
            raise ValueError(f"it has the peg {HOLES[hole]} twice")
        piece |= 1 << hole
    return piece
