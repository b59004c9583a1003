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
assert ACTIVE == 2**8
_GATES = [-(2**15)] * FIRST_GATED + [0] * (HIDDEN - FIRST_GATED)


def _variable(builder: Any, value: Any) -> Any:
    return cgutils.alloca_once_value(builder, value)  # type: ignore[no-untyped-call]


def _load(builder: Any, table: Any, row: Any) -> Any:
    vectors = builder.bitcast(table, _NARROW.as_pointer())
    return builder.load(builder.gep(vectors, [row]), align=2)


def _add_rows(builder: Any, rows: Any, features: Any, count: int) -> Any:
    total = _NARROW([0] * HIDDEN)
    for offset in range(count):
        feature = builder.load(builder.gep(features, [I64(offset)]))
        total = builder.add(total, _load(builder, rows, builder.zext(feature, I64)))
    return total


def _clip(builder: Any, vector: Any, beyond: str, bounds: list[int]) -> Any:
    outside = builder.icmp_signed(beyond, vector, _NARROW(bounds))
    return builder.select(outside, _NARROW(bounds), vector)


def _emit_forward_pass(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    rows, features, output = (
        context.make_array(signature.args[i])(context, builder, values[i]).data for i in range(3)
    )
    total = _variable(builder, _add_rows(builder, rows, features, BOARD_FEATURES))
    pieces = cgutils.for_range_slice(builder, I64(BOARD_FEATURES), values[3], I64(PIECE_FEATURES))
    with pieces as (first, _):
        share = _add_rows(builder, rows, builder.gep(features, [first]), PIECE_FEATURES)
        share = _clip(builder, share, "<", _GATES)
        builder.store(builder.add(builder.load(total), share), total)
    sums = builder.load(total)
    active = _clip(builder, _clip(builder, sums, "<", [0] * HIDDEN), ">", [ACTIVE] * HIDDEN)
    # Sixteen bits hold every square but ACTIVE's own, which wraps to 0 and is put back.
    squares = builder.or_(
        builder.lshr(builder.mul(active, active), _NARROW([SQUARE_SHIFT] * HIDDEN)),
        builder.shl(
            builder.and_(active, _NARROW([ACTIVE] * HIDDEN)), _NARROW([8 - SQUARE_SHIFT] * HIDDEN)
        ),
    )
    products = builder.mul(
        builder.sext(squares, _WIDE), builder.sext(_load(builder, output, I64(0)), _WIDE)
    )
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

    def lanes_from(first: Any) -> Any:
        pointer = builder.bitcast(builder.gep(numbers, [first]), kind.as_pointer())
        return builder.sub(top, builder.load(pointer, align=4))

    def smaller(one: Any, other: Any) -> Any:
        return builder.select(builder.icmp_unsigned("<", one, other), one, other)

    # Taken without a sign, the distance down from the bound is larger for any number above it than
    # for all below it. So one subtraction and one minimum do, and only the last vector is masked.
    count, highest = values[1], builder.sub(values[2], I64(1))
    top, whole = spread(highest), builder.and_(builder.sub(count, I64(1)), I64(-_LANES))
    whole = builder.select(builder.icmp_signed(">", count, I64(0)), whole, I64(0))
    counted = builder.icmp_signed("<", kind(list(range(_LANES))), spread(builder.sub(count, whole)))
    nearest = _variable(builder, builder.select(counted, lanes_from(whole), kind([-1] * _LANES)))
    with cgutils.for_range_slice(builder, I64(0), whole, I64(_LANES)) as (first, _):
        builder.store(smaller(builder.load(nearest), lanes_from(first)), nearest)
    least = call_llvm(builder, f"llvm.vector.reduce.umin.v{_LANES}i32", I32, builder.load(nearest))
    largest = builder.sub(highest, builder.zext(least, I64))
    return builder.select(builder.icmp_signed(">", largest, I64(-(2**31))), largest, I64(-(2**31)))


def _type_largest_below(typing: Any, numbers: Any, count: Any, bound: Any) -> Any:
    return types.int64(numbers, types.int64, types.int64), _emit_largest_below


#: The largest of `numbers[:count]` that is below a bound, or else the least 32-bit integer.
#: It reads in whole vectors, so the array's length must be a multiple of _LANES.
largest_below = cast(Callable[[Any, int, int], int], intrinsic(_type_largest_below))
