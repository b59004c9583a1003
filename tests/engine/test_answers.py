"""A limit of nodes gives the stored answers. `js/tests/engine.test.ts` asks the browser."""

import pytest

from eigen_widget import engine
from eigen_widget.engine import loading
from eigen_widget.rules import Position

from ..support import cases
from .answers import answer

ANSWERS = cases("engine_answers.json")
KINDS = sorted({question["ask"] for question in ANSWERS})


def rounded(value):
    """Libraries may round `exp` differently. A score's smallest step is far above this."""
    if isinstance(value, dict):
        return {key: rounded(part) for key, part in value.items()}
    if isinstance(value, list):
        return [rounded(part) for part in value]
    return pytest.approx(value, rel=1e-13, abs=0) if isinstance(value, float) else value


def check(kind):
    for question in ANSWERS:
        if question["ask"] == kind:
            assert answer(question) == rounded(question["answer"]), question


@pytest.mark.parametrize("kind", KINDS)
def test_the_engine_gives_the_stored_answers(kind):
    check(kind)


@pytest.fixture
def without_llvmlite(monkeypatch):
    pytest.importorskip("wasmtime")
    from eigen_widget.engine.sandboxed import SandboxedMachine

    loader = loading.Loader(lambda: loading.Kernel(SandboxedMachine))
    monkeypatch.setattr(loading, "_loader", loader)


@pytest.mark.usefixtures("without_llvmlite")
@pytest.mark.parametrize("kind", KINDS)
def test_wasmtime_gives_the_stored_answers(kind):
    check(kind)


@pytest.mark.usefixtures("without_llvmlite")
def test_wasmtime_obeys_the_clock_and_makes_do_with_one_thread():
    assert len(engine.analyze(Position(), seconds=0.05, threads=2).best) == 3
    assert engine.solve(Position(), 9, seconds=0.05).stopped_by == "time"
