"""Checks that installing needs no compiler on any supported system or Python.

    python -m scripts.check_wheels [--system macos-intel] [--python 3.12] [--extra lab]

It asks pip what it would install there (`--dry-run --platform`), so it needs the package index.
Two of pip's habits would make that a check that cannot fail, and `_pip_elsewhere` undoes both:

- pip evaluates environment markers for the machine that it runs on, whatever `--platform` says.
- `--platform` demands `--only-binary`, which steps back to an old release that has a wheel. A plain
  `pip install` takes the newest release and tries to compile it.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from importlib import import_module
from itertools import product
from typing import Any, NamedTuple

import run


class System(NamedTuple):
    """An operating system and processor, as pip's markers and wheel tags describe them."""

    sys_platform: str
    platform_system: str
    platform_machine: str
    #: The wheels that it takes. pip adds the tags of older macOS releases by itself.
    tags: tuple[str, ...]


def _linux(machine: str) -> System:
    tags = [f"manylinux_2_{minor}_{machine}" for minor in range(28, 4, -1)]
    return System("linux", "Linux", machine, (*tags, f"manylinux2014_{machine}"))


SYSTEMS = {
    "macos-intel": System("darwin", "Darwin", "x86_64", ("macosx_13_0_x86_64",)),
    "macos-arm": System("darwin", "Darwin", "arm64", ("macosx_13_0_arm64",)),
    "windows": System("win32", "Windows", "AMD64", ("win_amd64",)),
    "windows-arm": System("win32", "Windows", "ARM64", ("win_arm64",)),
    "linux": _linux("x86_64"),
    "linux-arm": _linux("aarch64"),
}
PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
#: `pip install .`, `python run.py` and `python run.py test`.
EXTRAS = ("none", "lab", "test")
#: JupyterLab cannot be installed from wheels here, so only the package itself is checked.
WITHOUT_LAB = {("windows-arm", "3.11")}


def markers(system: System, python: str) -> dict[str, str]:
    return {
        "os_name": "nt" if system.sys_platform == "win32" else "posix",
        "sys_platform": system.sys_platform,
        "platform_system": system.platform_system,
        "platform_machine": system.platform_machine,
        "python_version": python,
        "python_full_version": f"{python}.1",
        "implementation_version": f"{python}.1",
    }


def problem(requirements: list[str], system: System, python: str, *options: str) -> str | None:
    """Why pip cannot install these from wheels there, or None if it can."""
    with tempfile.TemporaryDirectory() as unused:
        command = [
            *(sys.executable, "-m", "scripts.check_wheels", "--pip"),
            json.dumps(markers(system, python)),
            *("install", "--dry-run", "--quiet", "--ignore-installed", "--target", unused),
            *(f"--platform={tag}" for tag in system.tags),
            f"--python-version={python}.1",
            *options,
            *requirements,
        ]
        done = subprocess.run(command, cwd=run.ROOT, capture_output=True, text=True, check=False)
    if done.returncode == 0:
        return None
    lines = done.stderr.strip().splitlines()
    lines = [line.removeprefix("SystemExit: ") for line in lines]
    errors = [line.removeprefix("ERROR: ") for line in lines if line.startswith("ERROR: ")]
    return next((e for e in errors if e.startswith(("No match", "Cannot"))), lines[-1])[:200]


def _pip_elsewhere(environment: dict[str, str], arguments: list[str]) -> int:
    """Run pip with another machine's markers, and stop it where it would build from source."""

    def change(path: str, name: str, value: object) -> None:
        module, _, kind = path.partition(":")
        owner = getattr(import_module(module), kind) if kind else import_module(module)
        if not hasattr(owner, name):
            sys.exit(f"this pip has no {path}.{name}, so the check needs mending")
        setattr(owner, name, value)

    def refuse(candidate: Any, link: Any, *_: object, **__: object) -> None:
        if not link.is_wheel:
            sys.exit(f"pip would compile {link.filename}")
        make_candidate(candidate, link, *_, **__)

    candidates = "pip._internal.resolution.resolvelib.candidates"
    make_candidate = import_module(candidates).LinkCandidate.__init__
    there = import_module("pip._vendor.packaging.markers").default_environment() | environment
    change("pip._vendor.packaging.markers", "default_environment", there.copy)
    change("pip._internal.cli.cmdoptions", "check_dist_restriction", lambda *_, **__: None)
    change(f"{candidates}:LinkCandidate", "__init__", refuse)
    return int(import_module("pip._internal.cli.main").main(arguments))


def check(system: System, python: str, extra: str) -> tuple[bool, str]:
    """Whether the install works as its command does it, and a word on how."""
    needed, optional = run.requirements(None if extra == "none" else extra)
    # Only run.py can give pip an option: a plain `pip install .` has none.
    options = () if extra == "none" else (run.WHEELS_ONLY,)
    every = [requirement for part in optional.values() for requirement in part]
    failure = problem(needed + every, system, python, *options)
    if failure and optional:
        failure = problem(needed, system, python, *options)
        if not failure:
            lacking = [e for e, part in optional.items() if problem(part, system, python, *options)]
            return True, f"wheels, skipping {', '.join(lacking)}"
    return not failure, failure or "wheels"


def main() -> int:
    if sys.argv[1:2] == ["--pip"]:
        return _pip_elsewhere(json.loads(sys.argv[2]), sys.argv[3:])
    parser = argparse.ArgumentParser(description=(__doc__ or "").partition("\n")[0])
    parser.add_argument("--system", nargs="+", choices=SYSTEMS, default=list(SYSTEMS))
    parser.add_argument("--python", nargs="+", default=PYTHONS)
    parser.add_argument("--extra", nargs="+", default=EXTRAS)
    chosen, failures = parser.parse_args(), 0
    for extra, name, python in product(chosen.extra, chosen.system, chosen.python):
        if extra != "none" and (name, python) in WITHOUT_LAB:
            continue
        works, word = check(SYSTEMS[name], python, extra)
        failures += not works
        print(f"{extra:6} {name:12} {python:5} {'ok' if works else 'FAILS':6} {word}", flush=True)
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
