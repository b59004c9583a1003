"""Writes js/src/wire.ts from Python's wire types: `python -m scripts.make_wire`."""

import json
import textwrap
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import Annotated, get_origin

from msgspec import inspect as mi

from eigen_widget.room import wire as room
from eigen_widget.session import commands, state

TARGET = Path(__file__).parent.parent / "js" / "src" / "wire.ts"
_MODULES = (state, commands, room)
_PLAIN = {
    mi.StrType: "string",
    mi.IntType: "number",
    mi.FloatType: "number",
    mi.BoolType: "boolean",
    mi.NoneType: "null",
}
#: Where Python's name only avoids a clash that TypeScript does not have.
_RENAMED = {"SideName": "Side", "WireCommand": "Command"}


def _aliases() -> dict[str, mi.Type]:
    everything = {name: value for module in _MODULES for name, value in vars(module).items()}
    named = {n: v for n, v in everything.items() if get_origin(v) not in (None, Annotated)}
    return {_RENAMED.get(name, name): mi.type_info(value) for name, value in named.items()}


_ALIASES = _aliases()


def _written(kind: mi.Type) -> str:
    return next((name for name, alias in _ALIASES.items() if alias == kind), None) or _spelt(kind)


def _spelt(kind: mi.Type) -> str:
    match kind:
        case mi.StructType(cls=cls):
            return cls.__name__
        case mi.LiteralType(values=values):
            return " | ".join(map(json.dumps, values))
        case mi.UnionType(types=types):
            return " | ".join(map(_written, types))
        case mi.ListType(item_type=item):
            return f"{_written(item)}[]"
        case mi.TupleType(item_types=items):
            return f"[{', '.join(map(_written, items))}]"
        case mi.DictType(key_type=key, value_type=value):
            return f"Record<{_written(key)}, {_written(value)}>"
    return _PLAIN[type(kind)]


def _interface(kind: mi.StructType) -> Iterator[str]:
    if doc := kind.cls.__doc__:
        lines = textwrap.wrap(" ".join(doc.split()), 93)
        many = ["/**", *(f" * {line}" for line in lines), " */"]
        yield from many if len(lines) > 1 else [f"/** {lines[0]} */"]
    yield f"export interface {kind.cls.__name__} {{"
    if kind.tag:
        yield f"  {kind.tag_field}: {json.dumps(kind.tag)};"
    for field in kind.fields:
        # A field at its default is left out, so an optional one is never null.
        written = _written(field.type)
        typed = f": {written}" if field.required else f"?: {written.removesuffix(' | null')}"
        yield f"  {field.encode_name}{typed};"
    yield "}\n"


def _structs(module: ModuleType) -> Iterator[mi.StructType]:
    for value in vars(module).values():
        is_own = isinstance(value, type) and value.__module__ == module.__name__
        if is_own and value not in (state.Wire, commands.Command):
            kind = mi.type_info(value)
            assert isinstance(kind, mi.StructType)
            yield kind


def typescript() -> str:
    lines = ["// Generated from eigen_widget/ by `python -m scripts.make_wire`: do not edit.\n"]
    for name, kind in _ALIASES.items():
        start, spelt = f"export type {name} =", f"{_spelt(kind)};"
        # As the formatter lays it out: on one line, on the next, or a member to a line.
        if len(f"{start} {spelt}") <= 100:
            lines.append(f"{start} {spelt}")
        elif len(f"  {spelt}") <= 100:
            lines.append(f"{start}\n  {spelt}")
        else:
            lines.append(f"{start} | {spelt}".replace(" | ", "\n  | "))
    lines.append("")
    for module in _MODULES:
        for struct in _structs(module):
            lines += _interface(struct)
    return "\n".join(lines)


if __name__ == "__main__":
    TARGET.write_text(typescript(), encoding="utf-8", newline="\n")
