"""The one way that benchmarks print: a heading, then a row for each figure."""

import os
import platform


def heading(title: str) -> None:
    machine = f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}"
    print(f"\n## {title} ({machine})\n\n| What | Measured | Target | |\n| --- | --- | --- | --- |")


def row(what: str, measured: str, target: str = "", met: bool | None = None) -> None:
    verdict = "" if met is None else "met" if met else "MISSED"
    print(f"| {what} | {measured} | {target} | {verdict} |", flush=True)
