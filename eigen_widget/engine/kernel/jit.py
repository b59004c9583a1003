"""How kernel functions are compiled, and the machine instructions that Numba does not offer.

The instructions are written as LLVM's portable intrinsics, so they run on any CPU.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np
from llvmlite import ir
from numba import njit, types
from numba.extending import intrinsic, register_jitable

Function = TypeVar("Function", bound=Callable[..., Any])

# Without its runtime (`_nrt`) Numba cannot allocate, and counts no references.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
I1, I16, I32, I64 = map(ir.IntType, (1, 16, 32, 64))


#: Makes a constant an ordinary integer to Numba, which would otherwise compile for its value.
int64 = cast(Callable[[Any], int], np.int64)


def jit(**options: Any) -> Callable[[Function], Function]:
    """Numba's `njit`, keeping the function's type for the type checker."""
    return cast(Callable[[Function], Function], cast(Any, njit)(**options))


def compiled(function: Function) -> Function:
    """A function that only other kernel functions call."""
    return register_jitable(**_OPTIONS)(function)


def inlined(function: Function) -> Function:
    """Like `compiled`, for a small function on a hot path."""
    return register_jitable(forceinline=True, **_OPTIONS)(function)


def recursive(function: Function) -> Function:
    """A function that calls itself.

    Pass it `int64(0)`, never a literal: that compiles a second copy.
    """
    return jit(no_cpython_wrapper=True, **_OPTIONS)(function)


def spliced(function: Function) -> Function:
    """A part of a `recursive` function that calls it back. Its body is copied into the caller."""
    return jit(inline="always", **_OPTIONS)(function)


def exported(function: Function) -> Function:
    """A function that hosts call, once the build has given it a C signature."""
    return jit(no_cpython_wrapper=True, **_OPTIONS)(function)


def _instruction(arguments: int, emit: Callable[..., Any]) -> Callable[..., int]:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return emit(builder, *values)

    def unary(typing: Any, word: Any) -> Any:
        return types.int64(types.int64), generate

    def binary(typing: Any, word: Any, places: Any) -> Any:
        return types.int64(types.int64, types.int64), generate

    return cast(Callable[..., int], intrinsic(unary if arguments == 1 else binary))


def call_llvm(builder: Any, name: str, result: Any, *values: Any) -> Any:
    kind = ir.FunctionType(result, [value.type for value in values])
    return builder.call(builder.module.declare_intrinsic(name, fnty=kind), values)


count_bits = _instruction(1, lambda builder, word: builder.ctpop(word))
#: The place of the lowest set bit of a word that is not zero.
lowest_bit = _instruction(1, lambda builder, word: builder.cttz(word, I1(1)))
#: Rotates left, modulo 64, so a negative number of places rotates right.
rotate = _instruction(
    2, lambda builder, word, places: call_llvm(builder, "llvm.fshl.i64", I64, word, word, places)
)


def _type_time_is_up(typing: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        if "time_is_up" not in builder.module.globals:
            # A weak body, so that the WebAssembly's build can put its own in this one's place.
            function = ir.Function(builder.module, ir.FunctionType(I32, []), "time_is_up")
            function.linkage = "weak"
            ir.IRBuilder(function.append_basic_block()).ret(I32(0))
        return builder.call(builder.module.globals["time_is_up"], [])

    return types.int32(), generate


#: The browser's worker answers this from its clock. Elsewhere it is always 0.
time_is_up = cast(Callable[[], int], intrinsic(_type_time_is_up))
