"""The two loops that are written as LLVM vectors: the network's forward pass, and a maximum.

LLVM splits a vector to suit whatever CPU it compiles for, and integers give the same result on all.
"""

from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from .jit import I16, I32, I64, call_llvm
from .layout import ACTIVE, BOARD_FEATURES, FIRST_GATED, HIDDEN, OUTPUT_SCALE, PIECE_FEATURES

#: Squares are shifted right by this, so that their weighted sum fits in 32 bits.
SQUARE_SHIFT = 4
_NARROW, _WIDE = ir.VectorType(I16, HIDDEN), ir.VectorType(I32, HIDDEN)
_LANES = 16
_GATES = [-(2**15)] * FIRST_GATED + [0] * (HIDDEN - FIRST_GATED)


def _variable(builder: Any, value: Any) -> Any:
    return cgutils.alloca_once_value(builder, value)  # type: ignore[no-untyped-call]


def _emit_forward_pass(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    rows, features, output = (
        context.make_array(signature.args[i])(context, builder, values[i]).data for i in range(3)
    )

    def load(table: Any, row: Any) -> Any:
        vectors = builder.bitcast(table, _NARROW.as_pointer())
        return builder.load(builder.gep(vectors, [row]), align=2)

    def add_rows(first: Any, count: int) -> Any:
        total = _NARROW([0] * HIDDEN)
        for offset in range(count):
            feature = builder.load(builder.gep(features, [builder.add(first, I64(offset))]))
            total = builder.add(total, load(rows, builder.zext(feature, I64)))
        return total

    def clip(vector: Any, beyond: str, bounds: list[int]) -> Any:
        outside = builder.icmp_signed(beyond, vector, _NARROW(bounds))
        return builder.select(outside, _NARROW(bounds), vector)

    total = _variable(builder, add_rows(I64(0), BOARD_FEATURES))
    pieces = cgutils.for_range_slice(builder, I64(BOARD_FEATURES), values[3], I64(PIECE_FEATURES))
    with pieces as (first, _):
        share = clip(add_rows(first, PIECE_FEATURES), "<", _GATES)
        builder.store(builder.add(builder.load(total), share), total)
    sums = builder.load(total)
    active = builder.sext(clip(clip(sums, "<", [0] * HIDDEN), ">", [ACTIVE] * HIDDEN), _WIDE)
    squares = builder.lshr(builder.mul(active, active), _WIDE([SQUARE_SHIFT] * HIDDEN))
    products = builder.mul(squares, builder.sext(load(output, I64(0)), _WIDE))
    weighed = call_llvm(builder, f"llvm.vector.reduce.add.v{HIDDEN}i32", I32, products)
    scaled = builder.sdiv(weighed, I32((ACTIVE >> SQUARE_SHIFT) * OUTPUT_SCALE))
    linear = builder.extract_element(sums, I32(0))
    return builder.add(builder.sext(scaled, I64), builder.sext(linear, I64))


def _type_forward_pass(typing: Any, rows: Any, features: Any, output: Any, count: Any) -> Any:
    return types.int64(rows, features, output, types.int64), _emit_forward_pass


#: Sums `rows[features[:count]]` piece by piece, activates the sum, and weighs it by `output`.
#: Unit 0 is also added as it is, so the score keeps rising where the others have saturated.
forward_pass = cast(Callable[[Any, Any, Any, int], int], intrinsic(_type_forward_pass))


def _emit_largest_below(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    numbers = context.make_array(signature.args[0])(context, builder, values[0]).data
    kind = ir.VectorType(I32, _LANES)

    def spread(number: Any) -> Any:
        first = builder.insert_element(kind(None), builder.trunc(number, I32), I32(0))
        return builder.shuffle_vector(first, first, kind(None))

    best, bound = _variable(builder, kind([-(2**31)] * _LANES)), spread(values[2])
    with cgutils.for_range_slice(builder, I64(0), values[1], I64(_LANES)) as (first, _):
        lanes = builder.load(
            builder.bitcast(builder.gep(numbers, [first]), kind.as_pointer()), align=4
        )
        counted = builder.icmp_signed(
            "<", kind(list(range(_LANES))), spread(builder.sub(values[1], first))
        )
        below = builder.and_(counted, builder.icmp_signed("<", lanes, bound))
        better = builder.and_(below, builder.icmp_signed(">", lanes, builder.load(best)))
        builder.store(builder.select(better, lanes, builder.load(best)), best)
    largest = call_llvm(builder, f"llvm.vector.reduce.smax.v{_LANES}i32", I32, builder.load(best))
    return builder.sext(largest, I64)


def _type_largest_below(typing: Any, numbers: Any, count: Any, bound: Any) -> Any:
    return types.int64(numbers, types.int64, types.int64), _emit_largest_below


#: The largest of `numbers[:count]` that is below a bound, or else the least 32-bit integer.
#: It reads in whole vectors, so the array's length must be a multiple of _LANES.
largest_below = cast(Callable[[Any, int, int], int], intrinsic(_type_largest_below))
