"""Sums of rows of weights, written as LLVM vectors. Numba's own loops take three times as long."""

from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from eigen_widget.engine.kernel.jit import I64

from .samples import Array


def _over_rows(width: int, count: int, emit: Callable[..., None]) -> Callable[..., None]:
    kind = ir.VectorType(ir.FloatType(), width).as_pointer()

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        table, features, vector = (
            context.make_array(signature.args[i])(context, builder, values[i]).data
            for i in range(3)
        )
        rows = []
        for offset in range(count):
            feature = builder.load(builder.gep(features, [builder.add(values[3], I64(offset))]))
            start = builder.mul(builder.zext(feature, I64), I64(width))
            rows.append(builder.bitcast(builder.gep(table, [start]), kind))
        emit(builder, rows, builder.bitcast(vector, kind))
        return context.get_dummy_value()

    def typed(typing: Any, table: Any, features: Any, vector: Any, first: Any) -> Any:
        return types.none(table, features, vector, types.int64), generate

    return cast(Callable[..., None], intrinsic(typed))


def gatherer(width: int, count: int) -> Callable[[Array, Array, Array, int], None]:
    """`gather(table, features, total, first)` sums the rows of `count` features from `first` on."""

    def emit(builder: Any, rows: list[Any], vector: Any) -> None:
        total = builder.load(rows[0], align=4)
        for row in rows[1:]:
            total = builder.fadd(total, builder.load(row, align=4))
        builder.store(total, vector, align=4)

    return _over_rows(width, count, emit)


def scatterer(width: int, count: int) -> Callable[[Array, Array, Array, int], None]:
    """`scatter(table, features, change, first)` adds `change` to each of those rows."""

    def emit(builder: Any, rows: list[Any], vector: Any) -> None:
        change = builder.load(vector, align=4)
        for row in rows:
            builder.store(builder.fadd(builder.load(row, align=4), change), row, align=4)

    return _over_rows(width, count, emit)
