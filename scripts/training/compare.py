"""Decides by a sequential test whether other weights or settings beat the shipped ones."""

import argparse
from itertools import islice
from pathlib import Path

from eigen_widget.engine.kernel.tuning import TUNING
from eigen_widget.engine.weights import read_weights, shipped_weights

from .duel import Player, openings, play_pair
from .sequential import decide


def _setting(text: str) -> tuple[str, int]:
    name, _, value = text.partition("=")
    if name not in TUNING or not value.removeprefix("-").isdecimal():
        raise argparse.ArgumentTypeError(f"{text} is not NAME=NUMBER, with a name from tuning.py")
    return name, int(value)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.training.compare", description=__doc__)
    parser.add_argument("settings", nargs="*", type=_setting, metavar="NAME=NUMBER")
    parser.add_argument("--weights", type=Path, help="a file of weights")
    parser.add_argument("--gain", type=float, default=20, help="the Elo that is hoped for")
    parser.add_argument("--nodes", type=int, default=6000, help="nodes for each turn")
    parser.add_argument("--pairs", type=int, default=5000, help="the most pairs of games")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    weights = read_weights(options.weights) if options.weights else shipped_weights()
    new = Player(weights, dict(options.settings), options.nodes)
    old = Player(shipped_weights(), {}, options.nodes)
    starts = islice(openings(shipped_weights(), options.seed), options.pairs)
    print(decide((play_pair(new, old, start) for start in starts), options.gain))


if __name__ == "__main__":
    main()
