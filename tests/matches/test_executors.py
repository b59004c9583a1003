import multiprocessing
import os
import pickle
import random
import subprocess
import sys
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import psutil
import pytest

from eigen_widget.matches import MatchError, match, tournament
from eigen_widget.players.folders import load_players
from eigen_widget.players.pickling import pack
from eigen_widget.record import load_all
from tests.players.helpers import Fuse, dice

CELL = """
import os
from random import Random, random
from numpy.random import random as noise
from eigen_widget.players import random_player

def typed(position):
    if random() < 0.01 and marker and os.getpid() != parent:
        try:
            os.close(os.open(marker, os.O_CREAT | os.O_EXCL))
            os.kill(os.getpid(), 9)
        except FileExistsError:
            pass
    return random_player(position, rng=Random(random() + noise()))
"""


def typed_in_a_cell(marker=None):
    """A function that no process can import. With a marker, its worker kills itself, once."""
    cell = {"__name__": "__main__", "marker": marker and str(marker), "parent": os.getpid()}
    exec(CELL, cell)
    return cell["typed"]


def arrive(marker):
    if not marker.exists():
        marker.touch()
        raise OSError("the disk was busy")
    return dice


class FailsToArriveOnce(Fuse):
    def __init__(self, marker):
        self.marker = marker

    def __reduce__(self):
        return arrive, (self.marker,)


def spawned(workers):
    return ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"))


@pytest.mark.parametrize("pool", [ThreadPoolExecutor, spawned])
def test_standard_executors_give_the_same_games(pool, tmp_path):
    player = typed_in_a_cell()
    with pool(2) as executor:
        m = match(player, "random", 24, 3, executor, path=tmp_path / "m.eigen")
        assert m == match(player, "random", 24, 3)
    assert len(list(load_all(tmp_path / "m.eigen"))) == 24


def test_own_processes_outlive_the_death_of_one(tmp_path):
    player = typed_in_a_cell(tmp_path / "died")
    assert match(player, "greedy", 40, processes=2) == match(player, "greedy", 40)
    assert (tmp_path / "died").exists()


def test_a_broken_executor_loses_no_finished_game(tmp_path):
    player = typed_in_a_cell(tmp_path / "died")
    with spawned(1) as executor, pytest.raises(MatchError, match="BrokenProcessPool") as caught:
        match(player, "greedy", 40, executor=executor)
    kept = caught.value.result.games
    assert 0 < len(kept) < 40
    assert kept == match(player, "greedy", len(kept)).games


def test_dask_with_a_worker_killed_in_mid_match(tmp_path):
    distributed = pytest.importorskip("distributed")
    player = typed_in_a_cell(tmp_path / "died")
    settings = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with (
        # The scheduler would otherwise wait 30 s for the dead worker's results.
        pytest.importorskip("dask").config.set({"distributed.comm.timeouts.connect": "6s"}),
        distributed.LocalCluster(
            n_workers=2, threads_per_worker=2, local_directory=str(tmp_path), **settings
        ) as cluster,
        distributed.Client(cluster) as client,
    ):
        expected = match(player, "greedy", 40)
        assert match(player, "greedy", 40, executor=client.get_executor()) == expected
        assert (tmp_path / "died").exists()
        assert match(player, "greedy", 4, executor=client).games == expected.games[:4]
        (tmp_path / "ann.py").write_text("import os\ndef player(position): print(1); os._exit(1)")
        bots = {**load_players(tmp_path, seconds_to_load=120), "typed": typed_in_a_cell()}
        t = tournament(bots, 2, executor=client.get_executor(), seconds_per_turn=120)
        assert [forfeit.player for forfeit in t.forfeits] == ["ann", "ann"]
        assert "1\n" in t.logs["ann"]
        flaky = FailsToArriveOnce(tmp_path / "failed")
        assert not match(flaky, "greedy", 2, executor=client.get_executor()).interrupted
        assert (tmp_path / "failed").exists()


def test_ctrl_c_on_an_executor_keeps_what_is_done():
    with ThreadPoolExecutor(1) as executor:
        m = match(Fuse(50), "greedy", 1000, executor=executor)
    assert m.interrupted
    assert m.games[0] == match(dice, "greedy", 1).games[0]


def test_threads_run_together_when_the_globals_are_not_seeded():
    meeting = threading.Barrier(2, timeout=20)

    def player(position):
        meeting.wait()
        return dice(position)

    with ThreadPoolExecutor(2) as executor:
        m = match(player, "random", 2, 0, executor, max_turns=4, seed_globals=False)
    assert (m.unfinished, m.forfeits) == (2, ())


def test_a_player_that_cannot_be_sent_is_explained():
    lock = threading.Lock()
    with pytest.raises(MatchError, match="cannot be sent to another process"):
        match(lambda position: lock, "random", processes=2)


def test_other_threads_that_sample_do_not_change_a_game():
    def disturbed(position):
        background = threading.Thread(target=random.sample, args=(range(99), 9))
        background.start()
        background.join()
        return dice(position)

    disturbed.name = "dice"
    assert match(disturbed, "greedy", 2) == match(dice, "greedy", 2)
    assert not vars(random._inst).keys() & {"random", "getrandbits"}


DECORATED = """
from functools import cache, cached_property, lru_cache, singledispatch

@cache
def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)

@singledispatch
def size(value):
    return 1

@size.register
def _(value: list):
    return sum(map(size, value))

class Bot:
    @cached_property
    def table(self):
        return fib(80)

    @lru_cache(maxsize=5)
    def __call__(self, n):
        return self.table + size([n, [n]]), fib.cache_info().currsize
"""


def test_a_cells_cached_functions_travel():
    exec(DECORATED, cell := {"__name__": "__main__"})
    cell["fib"](99)
    assert pickle.loads(pack(cell["Bot"]()))(1) == (23416728348467685 + 2, 81)


def test_workers_end_when_their_parent_is_killed():
    script = """
import os, time, eigen_widget as ew
def player(position):
    os.write(1, b"%d\\n" % os.getpid())
    time.sleep(600)
ew.match(player, "random", processes=2)
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as parent:
        workers = [psutil.Process(int(parent.stdout.readline())) for _ in range(2)]
        parent.kill()
        # The pipe ends when the last process that holds it does.
        try:
            assert parent.communicate(timeout=60)[0] == b""
        except subprocess.TimeoutExpired:
            for worker in workers:
                worker.kill()
            raise


@pytest.mark.skipif(sys.platform != "linux", reason="forks")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_fork_during_a_match_can_play_a_match():
    inside, finish = threading.Event(), threading.Event()

    def waiting(position):
        inside.set()
        finish.wait()
        return dice(position)

    with ThreadPoolExecutor(1) as pool:
        pool.submit(match, waiting, "random", 1)
        inside.wait()
        child = multiprocessing.get_context("fork").Process(target=match, args=(dice, "random", 1))
        child.start()
        child.join(60)
        code = child.exitcode
        child.kill()
        finish.set()
    assert code == 0
