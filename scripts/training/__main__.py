"""Fits the engine's weights from nothing, by rounds of self-play. It takes an hour of one core.

The first round plays with the hand-written evaluation and policy, and each later one with what the
rounds before it taught. The shipped weights are then fitted afresh to the later rounds' samples.
"""

import argparse
import time
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from eigen_widget.engine.kernel.layout import Weights
from eigen_widget.engine.weights import WEIGHTS_FILE

from .fitting import Model
from .samples import SAMPLE, Array, start_sample
from .selfplay import SETTINGS, play_games
from .states import new_state, new_table

#: For each round, its number of samples and the nodes of its searches.
ROUNDS = (
    [(40_000, 200)] * 6 + [(100_000, 500)] * 10 + [(150_000, 1000)] * 18 + [(200_000, 2000)] * 12
)
#: How many samples each fitting draws, and its highest rate of learning.
ROUND_VALUE, ROUND_POLICY = (1_500_000, 0.002), (400_000, 0.03)
FINAL_VALUE, FINAL_POLICY = (140_000_000, 0.0004), (3_000_000, 0.03)
#: A long, slow fit with more decay than the rounds' does best on games that it has not seen.
FINAL_DECAY = 0.6
TABLE_NODES = 8000


def save(weights: Weights, path: Path) -> None:
    np.savez_compressed(path, **{name: weights[name][0] for name in weights.dtype.names})


def play_rounds(rounds: Sequence[tuple[int, int]], keep: Path | None) -> list[Array]:
    model, states, played = Model(np.random.default_rng(0)), new_state(), []
    states["tuning"] = tuple(SETTINGS.values())
    for number, (size, nodes) in enumerate(rounds):
        started = time.process_time()
        states["hand_written"] = number == 0
        samples, table = np.zeros(size, SAMPLE), new_table(TABLE_NODES)
        count, games, unfinished = play_games(
            states, model.quantised(), table, start_sample(), samples, nodes, number
        )
        played.append(samples[:count])
        recent = np.concatenate(played[len(played) // 2 :])
        value = model.fit_value(recent, min(ROUND_VALUE[0], 12 * len(recent)), ROUND_VALUE[1])
        policy = model.fit_policy(recent, *ROUND_POLICY)
        print(
            f"round {number}: {games} games ({unfinished} unfinished), squared error {value:.4f}, "
            f"policy loss {policy:.3f}, {time.process_time() - started:.0f} s",
            flush=True,
        )
        if keep:
            np.save(keep / f"samples-{number}.npy", played[-1])
            save(model.quantised(), keep / f"weights-{number}.npz")
    return played


def fit_afresh(played: Sequence[Array]) -> Weights:
    model = Model(np.random.default_rng(1), FINAL_DECAY)
    model.fit_value(np.concatenate(played[len(played) // 3 :]), *FINAL_VALUE)
    model.fit_policy(np.concatenate(played[2 * len(played) // 3 :]), *FINAL_POLICY)
    return model.quantised()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=WEIGHTS_FILE, help="the file of weights")
    parser.add_argument("--keep", type=Path, help="a folder for each round's samples and weights")
    options = parser.parse_args()
    if options.keep:
        options.keep.mkdir(parents=True, exist_ok=True)
    save(fit_afresh(play_rounds(ROUNDS, options.keep)), options.out)


if __name__ == "__main__":
    main()
