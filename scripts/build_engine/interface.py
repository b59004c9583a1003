"""What the browser's client must know of the kernel, so that none of it is written twice."""

import json
from typing import Any

from eigen_widget.engine import chances
from eigen_widget.engine.best_lines import MAX_LINES, Evaluator
from eigen_widget.engine.kernel import tasks
from eigen_widget.engine.kernel.driver import records
from eigen_widget.engine.kernel.handicaps import LEVELS
from eigen_widget.engine.kernel.scores import SCORE_UNIT
from eigen_widget.engine.playing import SEED_BITS
from eigen_widget.engine.results import VERSION
from eigen_widget.engine.solving import MAX_TURNS


def _offsets(record: Any, start: int = 0) -> dict[str, int]:
    return {name: start + record.fields[name][1] for name in record.names}


def _named(module: object, names: str) -> dict[str, Any]:
    return {name: getattr(module, name) for name in names.split()}


def interface() -> str:
    job = _offsets(records.JOB)
    sizes = {name: getattr(records, name.upper()).itemsize for name in ("job", "line", "rival")}
    levels = [
        {"nodes": nodes, "noise": Evaluator(noise=noise).request["noise"], "lapses": lapses}
        for nodes, noise, lapses in LEVELS.values()
    ]
    described = {
        "version": VERSION,
        "task": {task.name: task.value for task in tasks.Task},
        "step": {step.name: step.value for step in tasks.Step},
        "verdict": _named(tasks, "UNKNOWN WON NOT_WON"),
        "code": _named(records, "MOVE CAPTURE PASS PEG TURN_BITS OVER MAX_PIECES"),
        "size": {**sizes, "request": job["reply"], "requestAndReply": job["draws_used"]},
        "request": _offsets(records.REQUEST, job["request"]),
        "reply": _offsets(records.REPLY, job["reply"]),
        "packed": _offsets(records.PACKED),
        "rival": _offsets(records.RIVAL),
        "line": _offsets(records.LINE),
        "most": {"lines": MAX_LINES, "turns": MAX_TURNS, "seedBits": SEED_BITS},
        "chances": {"SCORE_UNIT": SCORE_UNIT, **_named(chances, "CALIBRATION SMALL_EDGE DOUBT")},
        "levels": levels,
    }
    rows = [f"{json.dumps(key)}: {json.dumps(value)}" for key, value in described.items()]
    return "{\n" + ",\n".join(rows) + "\n}\n"
