import _thread

import pytest

from eigen_widget import engine
from eigen_widget.engine.running import raising_interrupts
from eigen_widget.rules import Position

ENDLESS = Position().play("c1-c2 c2:NN c2:NNE")
WON = "a1:N b1:N / a6:S / dark wins"
SEARCHES = [
    lambda stop: engine.analyze(ENDLESS, seconds=600, stop=stop),
    lambda stop: engine.solve(ENDLESS, 9, seconds=None, stop=stop),
]


class CtrlC:
    """A `stop` that presses Ctrl-C once a search has been watching it for a while."""

    def __init__(self):
        engine.prepare()
        self.looks = 0

    def is_set(self):
        self.looks += 1
        if self.looks == 10:
            _thread.interrupt_main()
        return False


@pytest.mark.parametrize("search", SEARCHES)
def test_ctrl_c_is_raised_within_larger_work_and_only_there(search):
    with pytest.raises(KeyboardInterrupt), raising_interrupts():
        search(CtrlC())
    assert search(CtrlC()).interrupted


def test_an_interrupted_proof_says_so():
    solution = SEARCHES[1](CtrlC())
    assert solution.stopped_by == "Ctrl-C"
    assert "was interrupted" in str(solution)


@pytest.mark.parametrize("stop", [True, False, 5, "now", lambda: True, CtrlC])
@pytest.mark.parametrize("position", [ENDLESS, WON])
def test_a_stop_that_is_no_event_is_refused(position, stop):
    for search in (engine.analyze, engine.score_actions, engine.solve, engine.defend):
        with pytest.raises(TypeError, match=r"stop must be a threading\.Event"):
            search(position, stop=stop)
    with pytest.raises(TypeError, match=r"stop must be a threading\.Event"):
        engine.prepare(stop)


def test_an_on_update_that_is_no_function_is_refused():
    with pytest.raises(TypeError, match="on_update must be a function"):
        engine.analyze(ENDLESS, on_update=True)
