"""Translates the reader's regular expressions for the browser: `python -m scripts.make_patterns`.

JavaScript has no possessive or verbose patterns, and its classes are ASCII. Generating its
patterns keeps the two readers equally tolerant, and equally safe from slow matches.
"""

import json
import re
from collections.abc import Iterator
from hashlib import sha256
from importlib import import_module
from pathlib import Path
from re import _parser  # type: ignore[attr-defined]
from typing import Any

TARGET = Path(__file__).parents[1] / "js" / "src" / "record" / "patterns.json"
MODULES = ("comments", "remarks", "words", "headings", "listings", "sheets", "lexer", "sources")

_UNICODE = {
    "DIGIT": r"\p{Nd}",
    "SPACE": r"\p{White_Space}\x1c-\x1f",
    "WORD": r"\p{L}\p{N}_",
}
_ASCII = {"DIGIT": r"\d", "SPACE": r" \t-\r", "WORD": r"\w"}


def patterns() -> Iterator[tuple[str, str, re.Pattern[str]]]:
    """Each module's own: an imported one is listed under the first module that has it."""
    seen: list[re.Pattern[str]] = []
    for module in MODULES:
        for name, value in vars(import_module(f"eigen_widget.record.{module}")).items():
            named = value if name == "_ROLES" else {name.lstrip("_"): value}
            for key, found in named.items():
                if isinstance(found, re.Pattern) and (name[0] == "_" or found not in seen):
                    seen.append(found)
                    yield "roles" if name == "_ROLES" else module, key, found


def digest() -> str:
    """Names the patterns, and not their translation, which may vary with Python's version."""
    sources = [(module, name, found.pattern, found.flags) for module, name, found in patterns()]
    return sha256(json.dumps(sources).encode()).hexdigest()[:16]


class _Translation:
    """Every group gets a name, as those added for possessive parts would shift the numbers."""

    def __init__(self, pattern: re.Pattern[str]) -> None:
        self._flags = pattern.flags
        self._classes = _ASCII if pattern.flags & re.ASCII else _UNICODE
        self._names = {number: name for name, number in pattern.groupindex.items()}
        self._atoms = 0
        self.source = self._sequence(_parser.parse(pattern.pattern, pattern.flags))

    def _sequence(self, items: Any) -> str:
        return "".join(self._item(str(kind), value) for kind, value in items)

    def _item(self, kind: str, value: Any) -> str:
        match kind:
            case "LITERAL":
                return _letter(value)
            case "NOT_LITERAL":
                return f"[^{_letter(value)}]"
            case "ANY":
                return "[^]" if self._flags & re.DOTALL else r"[^\n]"
            case "IN":
                return self._set(value)
            case "AT":
                return self._anchor(str(value))
            case "BRANCH":
                return f"(?:{'|'.join(map(self._sequence, value[1]))})"
            case "SUBPATTERN" if not (value[1] or value[2]):
                name = value[0] and self._names.get(value[0], f"${value[0]}")
                return f"(?{f'<{name}>' if name else ':'}{self._sequence(value[3])})"
            case "MAX_REPEAT":
                return self._repeat(*value)
            case "MIN_REPEAT":
                return f"{self._repeat(*value)}?"
            case "POSSESSIVE_REPEAT":
                return self._atomic(self._repeat(*value))
            case "ATOMIC_GROUP":
                return self._atomic(self._sequence(value))
            case "ASSERT" | "ASSERT_NOT":
                opener = "<" * (value[0] < 0) + ("=" if kind == "ASSERT" else "!")
                return f"(?{opener}{self._sequence(value[1])})"
        raise NotImplementedError(f"{kind} has no translation yet")

    def _repeat(self, least: int, most: int, items: Any) -> str:
        count = f"{{{least},{'' if most == _parser.MAXREPEAT else most}}}"
        count = {"{0,}": "*", "{1,}": "+", "{0,1}": "?"}.get(count, count)
        is_one = len(items) == 1 and str(items[0][0]) in ("LITERAL", "IN", "BRANCH", "SUBPATTERN")
        return (self._sequence(items) if is_one else f"(?:{self._sequence(items)})") + count

    def _atomic(self, source: str) -> str:
        """A lookahead is never entered again, so what it captured is not given back."""
        self._atoms += 1
        return rf"(?=(?<_{self._atoms}>{source}))\k<_{self._atoms}>"

    def _set(self, items: Any) -> str:
        members, complements, negated = "", [], False
        for kind, value in items:
            if str(kind) == "NEGATE":
                negated = True
            elif str(kind) == "LITERAL":
                members += _letter(value, inside=True)
            elif str(kind) == "RANGE":
                members += "-".join(_letter(end, inside=True) for end in value)
            elif "NOT" in str(value):
                complements.append(f"[^{self._classes[str(value).rpartition('_')[2]]}]")
            else:
                members += self._classes[str(value).rpartition("_")[2]]
        if not complements:
            return f"[{'^' * negated}{members}]"
        either = "|".join([f"[{members}]"] * bool(members) + complements)
        return f"(?:(?!{either})[^])" if negated else f"(?:{either})"

    def _anchor(self, name: str) -> str:
        word = f"[{self._classes['WORD']}]"
        assert not self._flags & re.MULTILINE
        return {
            "AT_BEGINNING": "^",
            "AT_BEGINNING_STRING": "^",
            "AT_END": r"(?=\n?$)",
            "AT_END_STRING": "$",
            "AT_BOUNDARY": f"(?:(?<={word})(?!{word})|(?<!{word})(?={word}))",
        }[name]


def _letter(code: int, *, inside: bool = False) -> str:
    letter = chr(code)
    if letter in r"\^$.*+?()[]{}|/" or (inside and letter == "-"):
        return f"\\{letter}"
    return letter if letter.isprintable() else f"\\u{{{code:x}}}"


def main() -> None:
    translated: dict[str, Any] = {"generatedBy": "scripts/make_patterns.py", "digest": digest()}
    for module, name, pattern in patterns():
        flags = "iu" if pattern.flags & re.IGNORECASE else "u"
        translated.setdefault(module, {})[name] = [_Translation(pattern).source, flags]
    TARGET.write_text(json.dumps(translated, indent=2, ensure_ascii=False) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
