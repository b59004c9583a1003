from threading import Event, Semaphore
from threading import enumerate as threads

from eigen_widget.session.jobs import Delayed


def test_askings_during_a_run_make_one_more_run_and_no_more_threads():
    began, may_end, runs = Semaphore(0), Event(), []

    def act():
        runs.append(may_end.is_set())
        began.release()
        may_end.wait(60)

    delayed = Delayed(act)
    delayed.ask(0)
    assert began.acquire(timeout=60)
    before = set(threads())
    for _ in range(100):
        delayed.ask(0)
    assert set(threads()) <= before
    may_end.set()
    assert began.acquire(timeout=60)
    delayed.close()
    assert runs == [False, True]
