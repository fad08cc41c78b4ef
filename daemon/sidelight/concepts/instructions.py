"""Processor instructions that numba has no name for. Each has a Python version, for NUMBA_DISABLE_JIT."""

from collections.abc import Callable
from typing import Any, cast

from numba import boolean, int64, uint64
from numba.extending import intrinsic

from sidelight.jit import COMPILED


def _instruction(emit: Callable[..., Any], in_python: Callable[[int], int]) -> Callable[[Any], int]:
    def typed(_context: Any, _word: Any) -> Any:
        return int64(uint64), lambda context, builder, _, values: emit(context, builder, values[0])

    return cast(Any, intrinsic(typed)) if COMPILED else lambda word: in_python(int(word))


popcount = _instruction(lambda _, builder, word: builder.ctpop(word), int.bit_count)
lowest_bit = _instruction(
    lambda context, builder, word: builder.cttz(word, context.get_constant(boolean, False)),
    lambda word: (word & -word).bit_length() - 1,
)
