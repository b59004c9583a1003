"""What benchmarks share: their options for parts and sizes, a heading, and a row a figure."""

import os
import platform
from argparse import ArgumentParser
from collections.abc import Iterable


def parts_parser(
    description: str | None, parts: Iterable[str], default: Iterable[str] | None = None
) -> ArgumentParser:
    """The options of a benchmark that has several parts. By default it runs them all."""
    parser, names = ArgumentParser(description=description), list(parts)
    parser.add_argument("--parts", nargs="+", choices=names, default=list(default or names))
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies every part's size")
    return parser


def heading(title: str) -> None:
    machine = f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}"
    print(f"\n## {title} ({machine})\n\n| What | Measured | Target | |\n| --- | --- | --- | --- |")


def row(what: str, measured: str, target: str = "", met: bool | None = None) -> None:
    verdict = "" if met is None else "met" if met else "MISSED"
    print(f"| {what} | {measured} | {target} | {verdict} |", flush=True)
