"""Writes what a release stores, for the tests beside this file.

With that release on the path: `python tests/released/snapshot.py tests/data/released-COMMIT`.
"""

import pickle
import sys
from pathlib import Path

import eigen_widget as ew
from eigen_widget.analysis import judge


def more_values(folder, game, review):
    study = ew.Study([game], title="A study")
    study.add("a1:N c1:N / a2:S f6:S / dark move", "Win", question=True).game.play("a1xa2")
    study.save(folder / "study.eigen")
    middle, puzzle = game.main_line()[7].position, ew.puzzles()[0]
    database = ew.Database([game, ew.loads("1. a1-a2 a2:E a2:W 1-0")])
    return {
        "study": study,
        "explanation": ew.explain(middle, game.turns[8], nodes=3_000),
        "pegvalues": ew.peg_values(middle, nodes=3_000),
        "threats": ew.threats(middle),
        "race": ew.race("a1:N+E c1:N / a5:S f6:S+W / dark move"),
        "piecestory": ew.piece_story(game, "c1"),
        "verdict": judge(puzzle.position, puzzle.solution[0], puzzle.win_in),
        "correction": game.copy().end.correct(game.end.turn),
        "exploration": database.explore(ew.Position()),
        "found": list(database.find(ew.Position())),
        "picture": ew.diagram(middle),
        "search": ew.Search(hash, depth=1, width=2),
        "turnreview": review.turns[0],
    }


def write_stored(folder):
    match = ew.match("greedy", "random", games=6, seed=1, path=folder / "match.eigen")
    ew.tournament(["greedy", "random", 1], games=2, seed=1, path=folder / "tournament.eigen")
    game = ew.match(2, 3, games=1, seed=5).games[0]
    review = ew.review(game, nodes=5_000)
    review.store(game)
    game.save(folder / "stored-review.eigen")
    annotated = review.annotated()
    annotated.save(folder / "annotated-review.eigen")
    resigned = ew.loads("1. c1-c2 c2:NE d1:NN! {Quiet.} (1. a1-a2 a2:E a2:W) 1... c6-c5 c5:SW *")
    resigned.end.annotate(arrows=[ew.Arrow("c2", "d3")], marks=[ew.Mark("c2", "NE", "red")])
    resigned.resign()
    resigned.save(folder / "resigned.eigen")
    values = {
        "annotated": annotated,
        "resigned": resigned,
        "node": annotated.main_line()[3],
        "position": annotated.main_line()[3].position,
        "turn": annotated.turns[0],
        "review": review,
        "analysis": ew.analyze(ew.Position(), nodes=2_000, lines=2),
        "solution": ew.solve("a1:N c1:N f1:N / a5:- a6:S / dark move"),
        "match": ew.match("greedy", "random", games=6, seed=1),
        "tournament": ew.tournament(["greedy", "random"], games=2),
        "summary": ew.summarize(match.games),
        "problem": ew.puzzles()[0],
        "level": ew.Level(3),
        "engine": ew.Engine(nodes=300),
        **more_values(folder, game, review),
    }
    for name, value in values.items():
        (folder / f"{name}.pickle").write_bytes(pickle.dumps(value))


if __name__ == "__main__":
    write_stored(Path(sys.argv[1]))
