"""The engine's client in a real browser, from a file, with the bytes that Python gives it."""

import random

import pytest

import eigen_widget as ew

from .engine_page import ALLOWING, ESBUILD, write_engine_page

pytestmark = pytest.mark.skipif(not ESBUILD, reason="needs `npm ci` in js/")
START = str(ew.Position())


def test_it_answers_as_python_does_and_never_holds_the_page(page, tmp_path):
    page.goto(write_engine_page(tmp_path / "engine.html"))
    page.evaluate(
        """(position) => {
          window.cancel = new AbortController();
          return new Promise((onUpdate) => {
            const options = { seconds: 600, signal: cancel.signal, onUpdate };
            window.endless = engine.analyze(position, options).catch((error) => error.name);
          });
        }""",
        START,
    )
    found = page.evaluate("(p) => engine.analyze(p, { nodes: 50000 })", START)
    expected = ew.analyze(START, nodes=50_000)
    assert (found["lines"][0]["turns"][0], found["nodes"]) == (str(expected.best), expected.nodes)
    assert found["lines"][0]["score"] == pytest.approx(expected.score, rel=1e-13)
    assert page.evaluate("(p) => engine.levelTurn(p, 1, { seed: 7 })", START) == str(
        ew.Level(1)(START, rng=random.Random(7))
    )
    assert page.evaluate("() => { cancel.abort(); return endless; }") == "AbortError"


@pytest.mark.parametrize(
    ("left_out", "words"),
    [("'wasm-unsafe-eval'", "allow WebAssembly"), ("worker-src blob:", "allow background work")],
)
def test_a_host_that_refuses_it_is_named_as_the_cause(page, tmp_path, left_out, words):
    page.goto(write_engine_page(tmp_path / "engine.html", ALLOWING.replace(left_out, "")))
    for call in ("engine.ready", f"engine.solve('{START}')"):
        assert words in page.evaluate(f"() => {call}.catch((error) => error.message)")
