"""Trains the engine's weights by rounds of self-play. After a stop, run the same command again."""

import argparse
import os
import signal
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import get_context
from pathlib import Path

from eigen_widget._extras import require
from eigen_widget.engine.weights import WEIGHTS_FILE, read_weights

from .rounds import Round, save_weights, train

#: From nothing, many short rounds come first, since each one's play is much better than the last's.
FIRST_ROUNDS = (
    [Round(2, 20_000, 200, 1_000_000, 200_000, 0.002, 0.03, memory=3)] * 8
    + [Round(4, 40_000, 300, 3_000_000, 300_000, 0.002)] * 24
    + [Round(16, 100_000, 300, 20_000_000, 1_000_000)] * 3
)
LONG_ROUND = Round(64, 200_000, 300, 80_000_000, 3_000_000, memory=3)


@contextmanager
def _executor(processes: int, scheduler: str | None) -> Iterator[Executor]:
    if scheduler:
        with require("dask.distributed", "dask").Client(scheduler) as client:
            yield client.get_executor(retries=2)
    else:
        # Ctrl-C reaches the workers too, and is this process's to answer.
        deaf = signal.SIGINT, signal.SIG_IGN
        with ProcessPoolExecutor(processes, get_context("spawn"), signal.signal, deaf) as pool:
            yield pool


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.training", description=__doc__)
    parser.add_argument("folder", type=Path, help="keeps the samples, and each round's weights")
    parser.add_argument("--rounds", type=int, default=2, help="long rounds, of 13 million samples")
    origin = parser.add_mutually_exclusive_group()
    origin.add_argument("--start", type=Path, default=WEIGHTS_FILE, help="a file of weights")
    origin.add_argument("--from-nothing", action="store_true", help="start from random weights")
    parser.add_argument("--processes", type=int, default=os.cpu_count() or 1)
    parser.add_argument("--dask", metavar="ADDRESS", help="a scheduler, in place of processes")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    rounds = (FIRST_ROUNDS if options.from_nothing else []) + [LONG_ROUND] * options.rounds
    try:
        start = None if options.from_nothing else read_weights(options.start)
        with _executor(options.processes, options.dask) as executor:
            weights = train(options.folder, rounds, executor, start, options.seed)
    except (ValueError, FileNotFoundError) as error:
        parser.error(str(error))
    except KeyboardInterrupt:
        parser.exit(130, "Stopped. The same command goes on from here.\n")
    save_weights(weights, options.folder / "weights.npz")
    print(f"The weights are in {options.folder / 'weights.npz'}")


if __name__ == "__main__":
    main()
