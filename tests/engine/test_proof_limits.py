import pytest

from eigen_widget import engine

from ..support import cases

LONG_WIN = next(case["position"] for case in cases("forced_wins.json") if case["win_in"] == 3)


def test_a_proof_that_runs_out_of_nodes_is_unknown():
    assert engine.solve(LONG_WIN, 3, nodes=1).status == "unknown"
    assert engine.solve(LONG_WIN, 3, nodes=10**8).win_in == 3


def test_a_defence_that_runs_out_of_nodes_is_unknown():
    after = engine.solve(LONG_WIN, 3).line[0]
    position = engine.solve(LONG_WIN, 1).position.play(after)
    assert engine.defend(position, 2, nodes=1).status == "unknown"
    assert engine.defend(position, 2, nodes=10**8).loss_in == 2


def test_a_senseless_number_of_nodes_is_refused():
    with pytest.raises(ValueError, match="nodes"):
        engine.solve(LONG_WIN, nodes=0)
