"""How kernel functions are compiled, and the machine instructions that Numba does not offer.

The instructions are written as LLVM's portable intrinsics, so they run on any CPU.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from llvmlite import ir
from numba import njit, types
from numba.core import cgutils
from numba.extending import intrinsic, register_jitable

Function = TypeVar("Function", bound=Callable[..., Any])

# Without its runtime (`_nrt`) Numba cannot allocate, and counts no references.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_I1, _I16, _I32, _I64 = map(ir.IntType, (1, 16, 32, 64))

#: A hidden unit's activation is clipped to 0..ACTIVE, squared, and shifted right by SQUARE_SHIFT.
ACTIVE = 256
SQUARE_SHIFT = 4
#: Output weights are stored times this.
OUTPUT_SCALE = 512


def compiled(function: Function) -> Function:
    """A function that only other kernel functions call."""
    return cast(Function, register_jitable(**_OPTIONS)(function))


def inlined(function: Function) -> Function:
    """Like `compiled`, for a small function on a hot path."""
    return cast(Function, register_jitable(forceinline=True, **_OPTIONS)(function))


def recursive(function: Function) -> Function:
    """A function that calls itself.

    Pass it `np.int64(0)`, never a literal: that compiles a second copy, which crashes when it is
    loaded from the cache.
    """
    return cast(Function, njit(no_cpython_wrapper=True, **_OPTIONS)(function))


def exported(function: Function) -> Function:
    """A function that Python calls. It releases the GIL."""
    return cast(Function, njit(nogil=True, **_OPTIONS)(function))


def _instruction(arguments: int, emit: Callable[..., Any]) -> Callable[..., int]:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return emit(builder, *values)

    def unary(typing: Any, word: Any) -> Any:
        return types.int64(types.int64), generate

    def binary(typing: Any, word: Any, places: Any) -> Any:
        return types.int64(types.int64, types.int64), generate

    return cast(Callable[..., int], intrinsic(unary if arguments == 1 else binary))


def _call(builder: Any, name: str, result: Any, *values: Any) -> Any:
    kind = ir.FunctionType(result, [value.type for value in values])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), values)


count_bits = _instruction(1, lambda builder, word: builder.ctpop(word))
#: The place of the lowest set bit of a word that is not zero.
lowest_bit = _instruction(1, lambda builder, word: builder.cttz(word, _I1(1)))
#: Rotates left, modulo 64, so a negative number of places rotates right.
rotate = _instruction(
    2, lambda builder, word, places: _call(builder, "llvm.fshl.i64", _I64, word, word, places)
)


@intrinsic  # type: ignore[untyped-decorator]
def forward_pass(typing: Any, rows: Any, features: Any, count: Any, output: Any) -> Any:
    """Run the network: sum `rows[features[:count]]`, activate, and weigh by `output`.

    The sum is one LLVM vector, which stays in registers. Unit 0 is also added as it is, so that
    the score keeps rising where the clipped units have saturated.
    """

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        from .layout import HIDDEN

        narrow, wide = ir.VectorType(_I16, HIDDEN), ir.VectorType(_I32, HIDDEN)
        table, indexes, weights = (
            context.make_array(signature.args[i])(context, builder, values[i]).data
            for i in (0, 1, 3)
        )

        def load(start: Any, row: Any) -> Any:
            vectors = builder.bitcast(start, narrow.as_pointer())
            return builder.load(builder.gep(vectors, [row]), align=2)

        def clip(vector: Any, comparison: str, bound: int) -> Any:
            bounds = narrow([bound] * HIDDEN)
            return builder.select(builder.icmp_signed(comparison, vector, bounds), bounds, vector)

        total = cgutils.alloca_once_value(builder, narrow([0] * HIDDEN))
        with cgutils.for_range(builder, values[2]) as loop:
            row = builder.zext(builder.load(builder.gep(indexes, [loop.index])), _I64)
            builder.store(builder.add(builder.load(total), load(table, row)), total)
        sums = builder.load(total)
        active = builder.sext(clip(clip(sums, "<", 0), ">", ACTIVE), wide)
        squared = builder.lshr(builder.mul(active, active), wide([SQUARE_SHIFT] * HIDDEN))
        products = builder.mul(squared, builder.sext(load(weights, _I64(0)), wide))
        weighed = _call(builder, f"llvm.vector.reduce.add.v{HIDDEN}i32", _I32, products)
        scaled = builder.sdiv(weighed, _I32((ACTIVE >> SQUARE_SHIFT) * OUTPUT_SCALE))
        linear = builder.extract_element(sums, _I32(0))
        return builder.add(builder.sext(scaled, _I64), builder.sext(linear, _I64))

    return types.int64(rows, features, types.int64, output), generate
