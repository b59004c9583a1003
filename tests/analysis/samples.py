"""Games and positions that several tests of analysis share."""

from functools import cache

import eigen_widget as ew
from tests.support import DATA

NODES = 3_000
FINISHED = "a1:* f4:NE+N / a6:S c6:S / dark wins"
STUCK = "a6:N b6:N c6:N / a1:S b1:S c1:S / dark move"
MID_TURN = "a1:N b1:N c2:N / a6:S b6:S c6:S / dark peg1"
LAST_PEG = "a1:N b1:N c2:N+NE / a6:S b6:S c6:S / dark peg2"
ALL_FULL = "a1:* b1:* c1:* / a6:* b6:* f6:* / light move"
ODD_POSITIONS = [str(ew.Position()), FINISHED, STUCK, MID_TURN, LAST_PEG, ALL_FULL]

#: Dark wins in two by c2-c3 with pegs at both of light's pieces, which cannot strike back.
FORK = "a1:- c2:N f1:E / b5:W d5:E / dark move"


def club_game():
    return ew.load(DATA / "records" / "clean.eigen")


@cache
def club_review():
    return ew.review(club_game(), nodes=NODES)


def game_of(start, turns):
    game = ew.Game(start)
    game.play(turns)
    return game


def nearly_full(*missing):
    return "+".join(hole for hole in ew.HOLES if hole not in missing)
