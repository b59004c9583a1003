import _thread
import threading

import pytest

import eigen_widget as ew
from eigen_widget import engine
from eigen_widget.render.results.pegs import peg_heat

from .samples import ALL_FULL, FINISHED, FORK, NODES, ODD_POSITIONS, nearly_full


@pytest.mark.parametrize("side", ew.Side)
@pytest.mark.parametrize("text", ODD_POSITIONS)
def test_every_empty_hole_has_a_value(text, side):
    found, position = ew.peg_values(text, nodes=NODES, side=side), ew.Position.parse(text)
    holes = {f"{p.square}:{hole}" for p in position.pieces(side) for hole in p.empty_holes}
    assert set(found.values) == (set() if text in (FINISHED, ALL_FULL) else holes)
    assert all(0 <= value <= 1 for value in found.values.values())
    for turn in found.turns.values():
        assert position.play(turn).phase in ("move", "over")


@pytest.mark.parametrize(("played", "square"), [("", "c2"), ("c2-c3", "c3")])
def test_pegs_that_win_alike_are_all_found_on_the_piece_as_it_stands(played, square):
    position = ew.Position.parse("a1:- c2:N f1:- / b5:W d5:E / dark move").play(played)
    found = ew.peg_values(position, nodes=100_000)
    winning = {
        p for p, turn in found.turns.items() if engine.defend(position.play(turn), 1).loss_in
    }
    assert len(winning) > 2
    assert min(found.values[peg] for peg in winning) > 0.99
    assert {peg[:2] for peg in winning} == {square}


@pytest.mark.parametrize("phase", ["move", "peg1"])
def test_only_the_pegs_that_are_needed_stand_out(phase):
    text = f"a1:{nearly_full('SS', 'W')} b1:N / f6:{nearly_full('N')} e6:S / dark {phase}"
    values = ew.peg_values(text, nodes=NODES).values
    assert {peg for peg, value in values.items() if value > 0.5} == {"a1:SS", "a1:W"}


@pytest.mark.parametrize("state", ["dark move", "dark peg1", "dark peg2", "light move"])
def test_the_peg_that_fills_a_piece_wins_in_every_phase(state):
    text = f"a1:{nearly_full('SS')} b1:N / f6:{nearly_full('N', 'NN')} e6:S / {state}"
    assert ew.peg_values(text, nodes=NODES, side="dark").values["a1:SS"] == 1


@pytest.mark.parametrize("played", ["", "d4-d3", "d4-d3 d3:W"])
def test_the_values_agree_with_the_analysis(played):
    text = "c3:N+NE+NN b1:N f2:N+NW / d4:S e6:S+SSW a6:S / light move"
    position = ew.Position.parse(text).play(played)
    found, analysis = ew.peg_values(position, nodes=60_000), ew.analyze(position, nodes=60_000)
    own = [peg for peg, turn in found.turns.items() if turn == analysis.best]
    assert {found.values[peg] for peg in own} == {analysis.score}
    assert set(found.best(len(own))) == set(own)
    assert found == ew.peg_values(position, nodes=60_000, analysis=analysis)
    assert f"give or take {round(100 * found.error)} points" in peg_heat(found)[1]
    with pytest.raises(ValueError, match="another position"):
        ew.peg_values(FORK, analysis=analysis)


@pytest.mark.parametrize("start", [FORK, "a1:N b1:N+NE / a6:S b6:S c6:S d6:S e6:S / light move"])
def test_the_holes_are_ranked_in_a_lost_position(start):
    position = ew.Position.parse(start)
    found = ew.peg_values(position.play(ew.analyze(position, nodes=NODES).best), nodes=20_000)
    heat, caption = peg_heat(found)
    assert "is losing with any peg" in caption
    assert len(set(heat.fractions().values())) == len(set(heat.labels.values()))
    if start != FORK:
        assert len(set(heat.labels.values())) > 5
    assert heat.label(next(iter(found.best(1)))) == "#1"


def test_nodes_give_the_same_values_each_time():
    assert ew.peg_values(FORK, nodes=NODES) == ew.peg_values(FORK, nodes=NODES)


@pytest.mark.parametrize("by_keyboard", [False, True])
def test_an_interrupt_keeps_the_last_depth(by_keyboard):
    engine.prepare()
    stop = threading.Event()
    threading.Timer(0.3, _thread.interrupt_main if by_keyboard else stop.set).start()
    found = ew.peg_values(ew.Position(), seconds=600, stop=stop)
    assert (found.interrupted, len(found.values)) == (True, 138)


@pytest.mark.parametrize("bad", [{"seconds": 0}, {"nodes": -1}, {"side": "red"}])
def test_bad_arguments(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        ew.peg_values(FINISHED, **bad)
