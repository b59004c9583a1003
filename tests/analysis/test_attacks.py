from hypothesis import given

import eigen_widget as ew
from tests.support import positions


def test_a_known_position():
    found = ew.threats("c3:NN+E d3:N / c5:SS+N e4:S c6:- / dark move")
    assert found.control == {
        "dark": {"c5": 1, "d3": 1, "d4": 1},
        "light": {"c3": 1, "c6": 1, "e3": 1},
    }
    assert found.attacked == ("c3", "c5")
    assert found.undefended == ("c3", "e4", "c5")
    assert found.hanging == ("c3", "c5")
    assert {(near.target, str(near.peg)) for near in found.one_peg_away} == {
        ("d3", "c5:SSE"),
        ("d3", "e4:SW"),
        ("e4", "c3:NEE"),
        ("e4", "d3:NE"),
    }
    row = next(row for row in found.rows() if row["square"] == "e4")
    assert (row["piece"], row["attacked"], row["one_peg_away"]) == ("light", False, "c3:NEE d3:NE")


@given(positions)
def test_control_and_attacks_are_the_legal_moves(position):
    if position.phase != "move":
        return
    found = ew.threats(position)
    moves = [action for action in position.legal_actions() if isinstance(action, ew.Move)]
    assert sum(found.control[position.side].values()) == len(moves)
    foes = {piece.square for piece in position.pieces(position.side.opponent)}
    assert foes & set(found.attacked) == foes & {move.target for move in moves}


@given(positions)
def test_one_peg_away_lists_exactly_the_pegs_that_attack_anew(position):
    if position.phase not in ("peg1", "peg2"):
        return
    found = ew.threats(position)
    expected = {
        (target, peg)
        for peg in position.legal_actions()
        for target in ew.threats(position.play(peg)).attacked
        if target not in found.attacked
    }
    own = {piece.square for piece in position.pieces(position.side)}
    assert {(n.target, n.peg) for n in found.one_peg_away if n.peg.square in own} == expected
