"""How soon the engine first answers, and its speed in Chromium and in wasmtime against Python's.

It needs `npm ci` in js/. The row for wasmtime is left out if that is not installed.
"""

import argparse
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import TypeAlias

from playwright.sync_api import sync_playwright

import eigen_widget as ew
from eigen_widget.engine.kernel.protocol import JobKind
from eigen_widget.engine.limits import Limit
from eigen_widget.engine.loading import Kernel, require_ready
from tests.browser.engine_page import write_engine_page
from tests.browser.hosts import launch, new_page

from .basics import best_start_ups
from .engine import middlegames
from .report import heading, row

FIRST_ANSWER = "import eigen_widget as ew; ew.analyze(ew.Position(), nodes=10_000)"
MAX_FIRST_SECONDS, MIN_CHROMIUM_RATIO = 1.25, 0.55

#: Searches a position for so many nodes, and returns the nodes and the seconds that it took.
Host: TypeAlias = Callable[[ew.Position, int], list[float]]


def in_python(kernel: Kernel) -> Host:
    def search(position: ew.Position, nodes: int) -> list[float]:
        started = time.perf_counter()
        job = kernel.job(JobKind.ANALYZE, position, Limit(nodes=nodes))
        job.step()
        return [job.nodes, time.perf_counter() - started]

    return search


@contextmanager
def in_chromium() -> Iterator[Host]:
    script = "([p, nodes]) => engine.analyze(p, { nodes }).then((a) => [a.nodes, a.seconds])"
    with (
        tempfile.TemporaryDirectory() as folder,
        sync_playwright() as playwright,
        launch(playwright) as browser,
    ):
        page = new_page(browser)
        page.goto(write_engine_page(Path(folder, "engine.html")))
        yield lambda position, nodes: page.evaluate(script, [str(position), nodes])


def against_python(host: Host, positions: list[ew.Position], nodes: int) -> tuple[str, float]:
    """A host's speed as text and as a ratio. The two take turns, after one search to warm up."""
    hosts = host, in_python(require_ready(None))
    runs = [[each(p, nodes) for each in hosts] for p in [positions[0], *positions]][1:]
    ours, theirs = (
        sum(count for count, _ in own) / sum(seconds for _, seconds in own) / 1e6
        for own in zip(*runs, strict=True)
    )
    return f"{ours / theirs:.2f} × Python's ({ours:.2f} and {theirs:.2f} million)", ours / theirs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=8)
    parser.add_argument("--nodes", type=int, default=1_000_000, help="for each search")
    parser.add_argument("--rounds", type=int, default=5, help="of new processes")
    options = parser.parse_args()
    heading("The engine in each host")
    ours, theirs = best_start_ups(FIRST_ANSWER, "import pandas", options.rounds)
    measured = f"{ours / theirs:.1f} × `import pandas` ({ours:.2f} s and {theirs:.2f} s)"
    what = "The import and a first answer, in a new process"
    row(what, measured, "about a second", ours <= MAX_FIRST_SECONDS)

    positions = middlegames(options.positions)
    with in_chromium() as chromium:
        measured, ratio = against_python(chromium, positions, options.nodes)
    target = f"at least {MIN_CHROMIUM_RATIO} ×"
    row("Nodes a second in Chromium", measured, target, ratio >= MIN_CHROMIUM_RATIO)
    if find_spec("wasmtime"):
        from eigen_widget.engine.sandboxed import SandboxedMachine

        wasmtime = in_python(Kernel(SandboxedMachine))
        row("Nodes a second in wasmtime", against_python(wasmtime, positions, options.nodes)[0])


if __name__ == "__main__":
    main()
