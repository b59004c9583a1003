"""Compiles the kernel's bitcode for this CPU, with llvmlite."""

import ctypes
from typing import Any

import llvmlite.binding as llvm

from . import built
from .weights import aligned_copy, aligned_zeros, shipped_weights

_Entry = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p)


def module_for(target: Any, bitcode: str = built.BITCODE) -> Any:
    module = llvm.parse_bitcode(built.read(bitcode), llvm.create_context())
    module.triple, module.data_layout = target.triple, str(target.target_data)
    return module


def _this_cpu() -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    try:
        features = llvm.get_host_cpu_features().flatten()
    except RuntimeError:
        features = ""
    target = llvm.Target.from_triple(llvm.get_process_triple())
    return target.create_target_machine(llvm.get_host_cpu_name(), features, jit=True)


class NativeMachine:
    """One of these serves every job. Its calls release the GIL."""

    has_threads = True

    def __init__(self, bitcode: str = built.BITCODE) -> None:
        target = _this_cpu()
        self._compiler = llvm.create_mcjit_compiler(module_for(target, bitcode), target)
        self._compiler.finalize_object()
        self.table_words = _Entry(self._compiler.get_function_address("table_words"))
        self.step = _Entry(self._compiler.get_function_address("step"))
        self._weights = aligned_copy(shipped_weights())
        self.weights: int = self._weights.ctypes.data

    def allocate(self, dtype: Any, count: int) -> tuple[Any, int]:
        array = aligned_zeros(dtype, count)
        return array, array.ctypes.data
