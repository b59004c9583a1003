"""Numbers on squares and holes, as the diagram and the live board both show them."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ..record.annotations import as_marks
from ..rules.errors import quoted


@dataclass(frozen=True)
class Heat:
    """Checked values by "c3" or "c3:NE", and the format that they are printed in."""

    values: dict[str, float]
    format: str

    @staticmethod
    def of(values: Mapping[Any, float], value_format: str = ".3g") -> "Heat":
        if not hasattr(values, "items"):
            raise TypeError(
                f'values are a dict like {{"c3": 0.5, "c1:NE": 2}}, not {quoted(values)}'
            )
        format(0.0, value_format)
        checked = {}
        for key, value in values.items():
            marks = as_marks(key)
            if len(marks) != 1:
                raise ValueError(f"{quoted(key)} is not one square or one hole")
            if not hasattr(value, "__float__") or not math.isfinite(value):
                raise ValueError(
                    f"the value for {key} must be a finite number, not {quoted(value)}"
                )
            checked[":".join(filter(None, (marks[0].square, marks[0].hole)))] = float(value)
        return Heat(checked, value_format)

    def fractions(self) -> dict[str, float]:
        """Each value's place between the least and the greatest."""
        low, high = min(self.values.values(), default=0), max(self.values.values(), default=0)
        # Halved, so that the span of two huge values cannot overflow.
        span = high / 2 - low / 2
        return {key: (v / 2 - low / 2) / span if span else 0.5 for key, v in self.values.items()}

    def label(self, key: str) -> str:
        return format(self.values[key], self.format)

    def extremes(self) -> tuple[str, str]:
        keys = sorted(self.values, key=self.values.__getitem__)
        return self.label(keys[0]), self.label(keys[-1])
