"""Rounds of self-play and fitting, kept in a folder so that a stopped run goes on where it was."""

import io
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, as_completed
from dataclasses import dataclass
from pathlib import Path

import msgspec
import numpy as np

from eigen_widget.engine.kernel.layout import Weights
from eigen_widget.engine.weights import read_weights
from eigen_widget.record.files import write_atomically

from .model import Model, untrained_weights
from .samples import Array
from .selfplay import play_batch

#: Of the files in a run's folder.
FORMAT = 1


@dataclass(frozen=True)
class Round:
    """The settings of one round of training.

    Self-play gives `batches` of `size` samples. Then each fitting draws so many of them.
    """

    batches: int
    size: int
    nodes: int
    value_draws: int
    policy_draws: int
    value_rate: float = 0.0006
    policy_rate: float = 0.015
    #: How many rounds' samples are fitted, counting back from this one.
    memory: int = 8


@dataclass(frozen=True)
class _Plan:
    """The settings of a whole run, as its `plan.json` keeps them."""

    format: int
    seed: int
    hand_written: bool
    rounds: tuple[Round, ...]


def save_weights(weights: Weights, path: Path) -> None:
    content = io.BytesIO()
    np.savez_compressed(content, **{name: weights[name][0] for name in weights.dtype.names})
    write_atomically(path, content.getvalue())


def _check_start(path: Path, start: Weights) -> None:
    """Refuse to go on with a run that began with other weights, which are kept at `path`."""
    if path.exists() and read_weights(path).tobytes() != start.tobytes():
        raise ValueError(
            f"{path.parent} holds a run that began with other weights: use a new folder, "
            f"or go on with that run by starting from {path}"
        )


def _check_and_save_plan(folder: Path, plan: _Plan) -> None:
    """A run may be given more rounds, but those that it has begun must stay the same."""
    path = folder / "plan.json"
    if path.exists():
        try:
            old = msgspec.json.decode(path.read_bytes(), type=_Plan)
        except msgspec.DecodeError as error:
            raise ValueError(f"{path} is not a plan of training: {error}") from None
        shared = min(len(old.rounds), len(plan.rounds))
        starts = [(p.format, p.seed, p.hand_written, p.rounds[:shared]) for p in (old, plan)]
        if starts[0] != starts[1]:
            raise ValueError(f"{folder} holds a run with another plan or seed: use a new folder")
        plan = max(old, plan, key=lambda each: len(each.rounds))
    folder.mkdir(parents=True, exist_ok=True)
    write_atomically(path, msgspec.json.encode(plan))


def _batch_files(folder: Path, plan: _Plan, number: int) -> list[Path]:
    batches = range(plan.rounds[number - 1].batches)
    return [folder / f"samples-{number}-{batch}.npy" for batch in batches]


def _play(folder: Path, plan: _Plan, number: int, weights: Weights, executor: Executor) -> None:
    this, by_hand, playing = plan.rounds[number - 1], plan.hand_written and number == 1, {}
    for batch, path in enumerate(_batch_files(folder, plan, number)):
        if not path.exists():
            seed = int(np.random.default_rng([plan.seed, number, batch]).integers(2**31))
            future = executor.submit(play_batch, weights, this.size, this.nodes, seed, by_hand)
            playing[future] = path
    try:
        # A batch is kept as soon as it is done, even if another has failed.
        for future in as_completed(playing):
            if future.exception() is None:
                content = io.BytesIO()
                np.save(content, future.result(), allow_pickle=False)
                write_atomically(playing[future], content.getvalue())
        for future in playing:
            future.result()
    finally:
        for future in playing:
            future.cancel()


def _recent_samples(folder: Path, plan: _Plan, number: int) -> Array:
    first = max(1, number + 1 - plan.rounds[number - 1].memory)
    files = [path for n in range(first, number + 1) for path in _batch_files(folder, plan, n)]
    return np.concatenate([np.load(path, mmap_mode="r", allow_pickle=False) for path in files])


def train(
    folder: Path,
    rounds: Sequence[Round],
    executor: Executor,
    start: Weights | None = None,
    seed: int = 0,
    report: Callable[[str], object] = print,
) -> Weights:
    """The weights after these rounds. With no `start`, the hand-written evaluation plays first.

    Any executor plays the batches, and the weights do not depend on which, or on any stop.
    """
    plan = _Plan(FORMAT, seed, start is None, tuple(rounds))
    path = folder / "weights-0.npz"
    if start is not None:
        _check_start(path, start)
    _check_and_save_plan(folder, plan)
    if not path.exists():
        rng = np.random.default_rng(seed)
        save_weights(untrained_weights(rng) if start is None else start, path)
    for number, this in enumerate(rounds, 1):
        weights, path = read_weights(path), folder / f"weights-{number}.npz"
        if path.exists():
            continue
        _play(folder, plan, number, weights, executor)
        samples = _recent_samples(folder, plan, number)
        model = Model(weights, np.random.default_rng([seed, number]))
        value = model.fit_value(samples, this.value_draws, this.value_rate)
        policy = model.fit_policy(samples, this.policy_draws, this.policy_rate)
        save_weights(model.quantised(), path)
        report(
            f"Round {number} of {len(rounds)}: {len(samples):,} samples, "
            f"squared error {value:.4f}, policy loss {policy:.3f}"
        )
    return read_weights(path)
