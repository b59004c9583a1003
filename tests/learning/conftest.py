import threading

import pytest

from eigen_widget.engine import toolkit


@pytest.fixture(params=["llvmlite", "wasmtime"])
def either_machine(request, monkeypatch):
    """Runs a test on the toolkit's native code, and again on its WebAssembly."""
    pytest.importorskip(request.param)
    monkeypatch.setattr(toolkit, "_threads", threading.local())
    monkeypatch.setattr(toolkit, "find_spec", lambda name: name == request.param)
