"""How many endings from engine games `solve` decides in two seconds, against the released solver.

It needs the project's git history, and Numba for the released engine. The two solvers run side by
side, on a core each.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from .engine import DATA
from .engine_hosts import RELEASED, install
from .report import heading, row

SOLVER = """
import json, sys, eigen_widget as ew
from eigen_widget import engine
engine.prepare()
ew.solve(ew.Position(), 3)
found = [ew.solve(*question) for question in json.load(sys.stdin)]
print(json.dumps([[s.status, s.win_in, s.turns, getattr(s, "is_shortest", True)] for s in found]))
"""


def solve_all(folder: Path, questions: list[Any]) -> list[Any]:
    environment = os.environ | {"PYTHONPATH": str(folder), "EIGEN_WIDGET_CACHE": f"{folder}/cache"}
    command, asked = [sys.executable, "-c", SOLVER], json.dumps(questions)
    answers = subprocess.check_output(command, input=asked, text=True, cwd=folder, env=environment)
    return list(json.loads(answers))


def contradicts(ours: list[Any], theirs: list[Any]) -> bool:
    """Whether one solver wins in a number of turns that the other has ruled out."""

    def ruled_out(status: str, win_in: int | None, turns: int, is_shortest: bool) -> int:
        return (win_in - 1) * is_shortest if win_in else turns

    pairs = (ours, theirs), (theirs, ours)
    return any(one[1] and one[1] <= ruled_out(*other) for one, other in pairs)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.proofs", description=__doc__)
    parser.add_argument("--positions", type=int, default=60)
    parser.add_argument("--seconds", type=float, default=2.0)
    parser.add_argument("--turns", type=int, help="by default, as many as each game went on for")
    options = parser.parse_args()
    endings = json.loads((DATA / "endings.json").read_text(encoding="utf-8"))[: options.positions]
    questions = [[e["position"], options.turns or e["turns"], options.seconds] for e in endings]
    with tempfile.TemporaryDirectory() as name, ThreadPoolExecutor(2) as pool:
        folders = install(Path(name, "present"), None), install(Path(name, "released"), RELEASED)
        ours, theirs = pool.map(lambda folder: solve_all(folder, questions), folders)
    now, before = (sum(answer[0] != "unknown" for answer in each) for each in (ours, theirs))
    heading("Proofs")
    measured = f"{now / max(1, before):.2f} × the released solver ({now} and {before})"
    what = f"Of {len(endings)} endings, decided in {options.seconds:g} s"
    row(what, measured, "1.6 ×", now >= 1.6 * before)
    row("Of those, with a quicker win or loss not ruled out", str(sum(not a[3] for a in ours)))
    clashes = sum(map(contradicts, ours, theirs))
    row("Answers that contradict the released solver's", str(clashes), "0", clashes == 0)


if __name__ == "__main__":
    main()
