"""The engine's first answer and its pace: against the released engine, and in Chromium.

It needs the project's git history, Numba for the released engine, and `npm ci` in js/.
"""

import argparse
import compileall
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median
from typing import TypeAlias

from playwright.sync_api import sync_playwright

from tests.browser.engine_page import write_engine_page
from tests.browser.hosts import launch, new_page

from .engine import middlegames
from .report import heading, row

RELEASED = "6f175d2"
ROOT = Path(__file__).parent.parent
FIRST_ANSWER = "import eigen_widget as ew; ew.analyze(ew.Position(), nodes=10_000)"
SERVER = """
import json, sys, eigen_widget as ew
for line in sys.stdin:
    position, nodes, threads = json.loads(line)
    found = ew.analyze(position, nodes=nodes, threads=threads)
    print(json.dumps([found.nodes, found.seconds]), flush=True)
"""

#: Searches a position for so many nodes on so many threads, and gives its nodes and seconds.
Host: TypeAlias = Callable[[str, int, int], list[float]]


def install(folder: Path, commit: str | None) -> Path:
    """The package as pip would leave it, with its bytecode: from a commit, or as it is here."""
    if commit:
        archive = folder.with_suffix(".zip")
        command = ["git", "archive", "-o", str(archive), commit, "eigen_widget"]
        subprocess.run(command, cwd=ROOT, check=True)
        shutil.unpack_archive(archive, folder)
    else:
        shutil.copytree(ROOT / "eigen_widget", folder / "eigen_widget")
    compileall.compile_dir(folder, quiet=1)
    return folder


def environment(folder: Path) -> dict[str, str]:
    return os.environ | {"PYTHONPATH": str(folder), "EIGEN_WIDGET_CACHE": str(folder / "cache")}


def first_answer(folder: Path) -> float:
    command, started = [sys.executable, "-c", FIRST_ANSWER], time.perf_counter()
    subprocess.run(command, cwd=folder, env=environment(folder), check=True, capture_output=True)
    return time.perf_counter() - started


@contextmanager
def in_python(folder: Path) -> Iterator[Host]:
    command, pipe = [sys.executable, "-c", SERVER], subprocess.PIPE
    with subprocess.Popen(
        command, cwd=folder, env=environment(folder), stdin=pipe, stdout=pipe, text=True
    ) as server:

        def search(position: str, nodes: int, threads: int) -> list[float]:
            assert server.stdin
            assert server.stdout
            print(json.dumps([position, nodes, threads]), file=server.stdin, flush=True)
            return list(json.loads(server.stdout.readline()))

        yield search


@contextmanager
def in_chromium(folder: Path) -> Iterator[Host]:
    script = "([p, nodes]) => engine.analyze(p, { nodes }).then((a) => [a.nodes, a.seconds])"
    with sync_playwright() as playwright, launch(playwright) as browser:
        page = new_page(browser)
        page.goto(write_engine_page(folder / "engine.html"))
        yield lambda position, nodes, _: page.evaluate(script, [position, nodes])


def paces(hosts: list[Host], positions: list[str], nodes: int, threads: int) -> list[float]:
    """Millions of nodes a second. The hosts take turns at each position, after one to warm up."""
    runs = [[host(p, nodes, threads) for host in hosts] for p in [positions[0], *positions]][1:]
    return [
        sum(count for count, _ in own) / sum(seconds for _, seconds in own) / 1e6
        for own in zip(*runs, strict=True)
    ]


def pace_row(what: str, ours: float, theirs: float, target: float) -> None:
    measured = f"{ours / theirs:.2f} × ({ours:.2f} and {theirs:.2f} million)"
    row(what, measured, f"at least {target} ×", ours >= target * theirs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=8)
    parser.add_argument("--nodes", type=int, default=1_000_000, help="for each search")
    options = parser.parse_args()
    positions = [str(position) for position in middlegames(options.positions)]
    heading("The engine in each host")
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        old, new = install(folder / "released", RELEASED), install(folder / "present", None)
        # The present engine keeps no cache, so each of its processes is a first.
        before, now = first_answer(old), median(first_answer(new) for _ in range(5))
        measured = f"{now / before:.3f} × the released engine ({now:.2f} s and {before:.1f} s)"
        met = now <= before / 10 and now <= 1.25
        row("The first answer on a new install", measured, "0.1 ×, and about a second", met)
        present, released = (stack.enter_context(in_python(each)) for each in (new, old))
        for threads, name in ((1, "one thread"), (2, "two threads")):
            ours, theirs = paces([present, released], positions, options.nodes, threads)
            pace_row(f"Nodes a second on {name}, against the released engine", ours, theirs, 0.95)
        chromium = stack.enter_context(in_chromium(folder))
        ours, theirs = paces([chromium, present], positions, options.nodes, 1)
        pace_row("Nodes a second in Chromium, against Python", ours, theirs, 0.55)


if __name__ == "__main__":
    main()
