"""Writes down what a release offers and stores, for the tests beside this file.

With that release on the path: `python tests/released/snapshot.py tests/data/released-COMMIT`.
"""

import dataclasses
import enum
import inspect
import json
import pickle
import sys
from importlib import import_module
from pathlib import Path

import eigen_widget as ew

PACKAGES = ["", ".rules", ".record", ".engine", ".players", ".analysis"]
DOCUMENTED = [".encoding", ".levels", ".openspiel_game", ".pettingzoo_env"]
PLAIN = (type(None), bool, int, float, str)


def parameters(function):
    """Each parameter's name, kind and default, which is "..." unless it is a plain value."""
    try:
        listed = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return None
    return [[p.name, p.kind.name, _default(p.default)] for p in listed]


def _default(value):
    if value is inspect.Parameter.empty:
        return "required"
    return repr(value) if type(value) in PLAIN else "..."


def members(cls):
    own = [base for base in cls.__mro__ if base.__module__.startswith("eigen_widget")]
    names = {name for base in own for name in vars(base) if not name.startswith("_")}
    if dataclasses.is_dataclass(cls):
        names |= {f.name for f in dataclasses.fields(cls) if not f.name.startswith("_")}
    found = {name: getattr(cls, name, None) for name in sorted(names)}
    return {
        name: parameters(member) if inspect.isroutine(member) else None
        for name, member in found.items()
    }


def surface():
    """Every public name, at each path where it is exported or defined."""
    exported = []
    for module in (import_module(f"eigen_widget{name}") for name in PACKAGES):
        exported += [(module, name) for name in module.__all__]
    for module in (import_module(f"eigen_widget.players{name}") for name in DOCUMENTED):
        exported += [
            (module, name)
            for name, value in vars(module).items()
            if not name.startswith("_")
            and (name.isupper() or getattr(value, "__module__", "") == module.__name__)
        ]
    found = {}
    for module, name in exported:
        value = getattr(module, name)
        home = getattr(value, "__module__", "") or ""
        is_ours = home.startswith("eigen_widget") and hasattr(sys.modules[home], name)
        entry = found.setdefault(f"{home if is_ours else module.__name__}:{name}", {"paths": []})
        entry["paths"] = sorted({*entry["paths"], module.__name__, *([home] * is_ours)})
        if is_ours and inspect.isclass(value):
            entry["members"] = members(value)
        if is_ours and callable(value) and not isinstance(value, enum.EnumType):
            entry["parameters"] = parameters(value)
    return found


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
    }
    for name, value in values.items():
        (folder / f"{name}.pickle").write_bytes(pickle.dumps(value))


if __name__ == "__main__":
    target = Path(sys.argv[1])
    rows = [f"{json.dumps(key)}: {json.dumps(value)}" for key, value in sorted(surface().items())]
    (target / "surface.json").write_text("{\n" + ",\n".join(rows) + "\n}\n")
    write_stored(target)
