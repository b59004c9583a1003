"""Makes the opening book by self-play: `python -m scripts.make_book`.

Each game is played to its end, and the book keeps its first turns and its result.
"""

import argparse
import random
from pathlib import Path

from eigen_widget._progress import Progress
from eigen_widget.players.levels import Level
from eigen_widget.record import Game, Tree
from eigen_widget.record.files import write_atomically
from eigen_widget.record.tree import WIN
from eigen_widget.rules import Position

BOOK = Path(__file__).parents[1] / "eigen_widget" / "analysis" / "database" / "book.eigen"
MAX_TURNS = 200


def opening(player: Level, rng: random.Random, turns: int) -> Game:
    tree, position = Tree(), Position()
    for ply in range(MAX_TURNS):
        turn = player(position, rng=rng)
        position = position.play(turn)
        if ply < turns:
            tree.grow(tree.end, turn, position)
        if position.winner:
            tree.declared = WIN[position.winner]
            break
    tree.tags = {"Event": f"{player.name} self-play", "Termination": "played on"}
    return Game.from_tree(tree)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--level", type=int, default=6)
    parser.add_argument("--turns", type=int, default=6, help="turns kept, counting both sides'")
    parser.add_argument("--output", type=Path, default=BOOK)
    options = parser.parse_args()
    records = []
    with Progress(options.games, "Playing") as bar:
        for seed in range(options.games):
            game = opening(Level(options.level), random.Random(seed), options.turns)
            records.append(game.dumps())
            bar.advance()
    write_atomically(options.output, "\n".join(records).encode())


if __name__ == "__main__":
    main()
