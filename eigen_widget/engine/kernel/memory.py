"""Views of memory that the host has allocated. The kernel allocates none."""

from collections.abc import Callable
from typing import Any, cast

import numba
from numba import types
from numba.extending import intrinsic

from .jit import I64, compiled, inlined
from .layout import Words


def _view(context: Any, builder: Any, kind: Any, pointer: Any, count: Any) -> Any:
    model, array = context.data_model_manager[kind], context.get_constant_null(kind)
    item = context.get_data_type(kind.dtype)
    size = I64(context.get_abi_sizeof(item))
    array = model.set(builder, array, builder.bitcast(pointer, item.as_pointer()), "data")
    array = model.set(builder, model.set(builder, array, count, "nitems"), size, "itemsize")
    for name, number in (("shape", count), ("strides", size)):
        array = builder.insert_value(array, number, [model.get_field_position(name), 0])
    return array


def array_at(dtype: Any) -> Callable[[int, int], Any]:
    """Makes a function that gives the array of this type at an address, with some length."""
    kind = cast(Any, numba).from_dtype(dtype)[::1]

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        pointer = builder.inttoptr(values[0], I64.as_pointer())
        return _view(context, builder, kind, pointer, values[1])

    def typed(typing: Any, address: Any, count: Any) -> Any:
        return kind(types.int64, types.int64), generate

    return cast(Callable[[int, int], Any], intrinsic(typed))


def _type_words_of(typing: Any, record: Any) -> Any:
    kind, (count, rest) = types.int64[::1], divmod(record.size, 8)
    assert not rest

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return _view(context, builder, kind, values[0], I64(count))

    return kind(record), generate


#: A record's memory.
words_of = cast(Callable[[Any], Words], intrinsic(_type_words_of))


@compiled
def clear(words: Words) -> None:
    for index in range(len(words)):
        words[index] = 0


@compiled
def copy_words(target: Words, source: Words) -> None:
    for index in range(len(source)):
        target[index] = source[index]


@inlined
def copy(target: Any, source: Any) -> None:
    """Copy one record over another, or over the start of a longer one."""
    copy_words(words_of(target), words_of(source))
