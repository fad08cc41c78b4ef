"""Processor instructions that numba has no name for. Each has a plain twin, for NUMBA_DISABLE_JIT."""

from collections.abc import Callable
from ctypes import c_int64
from typing import Any, cast

from llvmlite import ir  # type: ignore[import-untyped]
from numba import boolean, int64, uint64
from numba.extending import intrinsic

from sidelight.jit import COMPILED


def _instruction(argument: Any, emit: Callable[..., Any], twin: Callable[[int], int]) -> Callable[[Any], int]:
    def typed(_context: Any, _value: Any) -> Any:
        return int64(argument), lambda context, builder, _, values: emit(context, builder, values[0])

    return cast(Any, intrinsic(typed)) if COMPILED else lambda value: twin(int(value))


def _prefetch(_context: Any, builder: Any, address: Any) -> Any:
    pointer, number = builder.inttoptr(address, ir.IntType(8).as_pointer()), ir.IntType(32)
    kind = ir.FunctionType(ir.VoidType(), [pointer.type, number, number, number])
    function = builder.module.declare_intrinsic("llvm.prefetch", [pointer.type], kind)
    builder.call(function, [pointer, number(0), number(3), number(1)])  # To read, to keep, as data.
    return address


popcount = _instruction(uint64, lambda _, builder, word: builder.ctpop(word), int.bit_count)
lowest_bit = _instruction(
    uint64,
    lambda context, builder, word: builder.cttz(word, context.get_constant(boolean, False)),
    lambda word: (word & -word).bit_length() - 1,
)
word_at = _instruction(
    int64,
    lambda _, builder, address: builder.load(builder.inttoptr(address, address.type.as_pointer())),
    lambda address: c_int64.from_address(address).value,
)
# A hint that an address will soon be read. Any address will do.
prefetch = _instruction(int64, _prefetch, int)
