import ast
import sys

import pytest

import run


def test_it_uses_the_standard_library_only():
    nodes = list(ast.walk(ast.parse((run.ROOT / "run.py").read_text(encoding="utf-8"))))
    imported = {alias.name for n in nodes if isinstance(n, ast.Import) for alias in n.names}
    imported |= {n.module for n in nodes if isinstance(n, ast.ImportFrom)}
    assert imported <= sys.stdlib_module_names


def test_lab_opens_the_game_on_localhost_and_takes_further_arguments(monkeypatch):
    monkeypatch.setattr(run, "is_root", lambda: True)
    assert run.lab_arguments(["--port", "9000"]) == [
        "--ip=127.0.0.1",
        "--allow-root",
        "--LabApp.default_url=/lab/tree/notebooks/play.ipynb",
        "--port",
        "9000",
    ]
    given = ["--ServerApp.ip=localhost", "--allow-root", "--LabApp.default_url=/lab"]
    assert run.lab_arguments(given) == given


def test_the_page_ends_abandoned_kernels_unless_told_otherwise():
    own = "--MappingKernelManager.cull_idle_timeout=0"
    assert "--MappingKernelManager.cull_idle_timeout=600" in run.page_arguments([])
    assert [argument for argument in run.page_arguments([own]) if "timeout" in argument] == [own]


@pytest.fixture
def commands(monkeypatch, tmp_path):
    """What run.py would have run. Each succeeds."""
    ran = []
    monkeypatch.setattr(run, "VENV", tmp_path)
    monkeypatch.setattr(run, "PYTHON", run.Path(sys.executable))
    monkeypatch.setattr(run, "succeeds", lambda *command, **_: ran.append(command) or True)
    monkeypatch.setattr(run, "pip_install", lambda *arguments: ran.append(arguments))
    monkeypatch.setattr(run, "start", lambda *command: ran.append(command) or 0)
    return ran


def test_a_second_run_installs_nothing(commands):
    run.main([])
    assert any("--editable" in command and "jupyterlab>" in str(command) for command in commands)
    commands.clear()
    run.main([])
    assert [command[0] for command in commands] == ["jupyterlab"]


def test_without_a_browser_it_says_so_and_fails_in_ci(commands, monkeypatch, capsys):
    monkeypatch.setattr(run, "get_browser", lambda: False)
    monkeypatch.delenv("CI", raising=False)
    assert run.main(["test"]) == 0
    assert "No browser" in capsys.readouterr().err
    monkeypatch.setenv("CI", "true")
    assert run.main(["test"]) == 1


def test_a_browser_is_sought_in_order(monkeypatch):
    ran = []
    monkeypatch.setattr(run, "is_root", lambda: True)
    monkeypatch.setattr(run.shutil, "which", {"apt-get": "apt-get"}.get)
    monkeypatch.setattr(run, "succeeds", lambda *command, **_: ran.append(command) and False)
    assert not run.get_browser()
    assert [command[-2:] for command in ran[1:]] == [
        ("install", "chromium"),
        ("apt-get", "update"),
        ("-y", "chromium"),
    ]


def failing_on(package, complaint, commands):
    return lambda *given: complaint if package in str(given) else commands.append(given)


NO_WHEEL = "ERROR: No matching distribution found"


def test_an_extra_with_no_wheel_is_skipped_with_a_word(commands, monkeypatch, capsys):
    monkeypatch.setattr(run, "pip_install", failing_on("open-spiel", NO_WHEEL, commands))
    run.install("test")
    said = capsys.readouterr().out
    assert said.count("Skipping") == 1
    assert "'openspiel' extra: it has no wheel" in said
    assert all(name in str(commands) for name in ("pytest>", "jupyterlab>", "pandas>", "dask["))


@pytest.mark.parametrize(
    ("package", "complaint"),
    [("jupyterlab", NO_WHEEL), ("open-spiel", f"WARNING: Retrying…\n{NO_WHEEL}")],
)
def test_a_needed_package_or_a_lost_network_is_a_failure(commands, monkeypatch, package, complaint):
    monkeypatch.setattr(run, "pip_install", failing_on(package, complaint, commands))
    with pytest.raises(SystemExit, match="No matching distribution"):
        run.install("test")
    assert not list(run.VENV.glob("installed-*"))
