"""The kernel restates the rules, and its weights treat twin positions alike."""

import pytest
from hypothesis import given, settings

from eigen_widget import engine
from eigen_widget.engine.kernel.protocol import JobKind
from eigen_widget.engine.limits import Limit
from eigen_widget.engine.loading import require_ready
from eigen_widget.rules import HOLES, Position, Side
from eigen_widget.rules.geometry import OFFSETS

from ..support import cases, positions


def count(position, depth):
    actions = position.legal_actions()
    return len(actions) if depth == 1 else sum(count(position.play(a), depth - 1) for a in actions)


@pytest.mark.parametrize("case", cases("perft.json"))
def test_perft_matches_the_published_counts(case):
    depths = range(1, len(case["counts"]) + 1)
    assert [engine.perft(case["position"], depth) for depth in depths] == case["counts"]


@given(positions)
@settings(max_examples=150)
def test_perft_matches_the_rules(position):
    depth = 4 if count(position, 2) < 100 else 3 if count(position, 2) < 1000 else 2
    if depth == 4 and count(position, 3) > 2000:
        depth = 3
    assert engine.perft(position, depth) == count(position, depth)


@pytest.mark.parametrize("case", cases("rules_cases.json"))
def test_perft_matches_the_rules_in_every_ruling(case):
    position = Position.parse(case["position"])
    assert [engine.perft(position, depth) for depth in (1, 2)] == [
        count(position, d) for d in (1, 2)
    ]


def test_there_is_one_sequence_of_no_actions():
    assert engine.perft(Position(), 0) == engine.perft("a1:N b1:N / a6:S / dark wins", 0) == 1


@pytest.mark.parametrize("depth", [-1, 1.5, True, "2", None, 10**6])
def test_a_senseless_depth_is_refused(depth):
    with pytest.raises((TypeError, ValueError), match="depth must be a whole number"):
        engine.perft(Position(), depth)


def twin(position, mirror, swap):
    def turned(piece):
        file, rank = piece.square
        square = ("fedcba"["abcdef".index(file)] if mirror else file) + (
            str(7 - int(rank)) if swap else rank
        )
        steps = (OFFSETS[HOLES.index(hole)] for hole in piece.pegs)
        holes = [HOLES[OFFSETS.index((-e if mirror else e, -n if swap else n))] for e, n in steps]
        return f"{square}:{'+'.join(holes) or '-'}"

    sides = [" ".join(map(turned, position.pieces(side))) for side in Side]
    side = position.side.opponent if swap else position.side
    return Position.parse(f"{sides[swap]} / {sides[not swap]} / {side} {position.phase}")


@given(positions.filter(lambda position: not position.winner))
def test_mirrored_and_colour_swapped_positions_are_judged_alike(position):
    def evaluation(position):
        job = require_ready(None).job(JobKind.EVALUATE, position, Limit(nodes=1))
        job.step()
        return job["number"]

    assert evaluation(Position.parse("a1:N b1:N c1:N d1:N / a6:S b6:S / dark move")) > 0
    twins = [twin(position, mirror, swap) for mirror in (False, True) for swap in (False, True)]
    assert len({evaluation(each) for each in twins}) == 1
