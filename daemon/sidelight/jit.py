"""How kernels are compiled.

None allocates, so none need count references to the arrays that it passes on: `_nrt` turns that off.
None is recursive, because cached recursion can crash. None uses `:=`, which numba can mistype. The busiest
loops make an index unsigned, which spares the test for one that counts from the end.
"""

import inspect
import sys
from collections.abc import Callable
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar, cast
from zlib import crc32

import numba
import numpy as np
from numpy.typing import NDArray

Flags = NDArray[np.bool_]
Bytes = NDArray[np.uint8]
Ints = NDArray[np.int32]
Longs = NDArray[np.int64]
Bits = NDArray[np.uint64]
Floats = NDArray[np.float64]
Records = NDArray[Any]

COMPILED = not numba.config.DISABLE_JIT  # type: ignore[attr-defined]

Function = TypeVar("Function", bound=Callable[..., Any])


def record(integers: list[str], floats: list[str]) -> np.dtype[Any]:
    """The type of a record with these fields, which are read as attributes."""
    fields = [(name, "i8") for name in integers] + [(name, "f8") for name in floats]
    return np.dtype((np.record, fields))


def kernel(function: Function) -> Function:
    """Compile once, keep the code on disk, and let other threads run meanwhile."""
    return _compiled(_stamped(function), cache=True, nogil=True)


def step(function: Function) -> Function:
    """A part of a kernel. Python cannot call it, so it is quick to compile."""
    return _compiled(function, forceinline=True, no_cpython_wrapper=True)


def view(function: Function) -> Function:
    """A step that returns part of an array, which numba allows only if it is written into its caller."""
    return _compiled(function, inline="always")


def _compiled(function: Function, **options: Any) -> Function:
    njit: Any = numba.njit  # Its annotations leave these options out.
    return cast(Function, njit(function, error_model="numpy", no_cfunc_wrapper=True, _nrt=False, **options))


def _stamped(function: Function) -> Function:
    """Numba names a kernel's cache after it, and would not notice a change in a file that it calls into."""
    function.__qualname__ += f"_{_stamp(Path(inspect.getfile(function)).parent):x}"
    return function


@cache
def _stamp(folder: Path) -> int:
    return crc32(b"".join(path.read_bytes() for path in [Path(__file__), *sorted(folder.glob("*.py"))]))


def _spare_scipy() -> None:
    """Numba imports SciPy's linear algebra only to see whether it is there, which slows every cold start."""
    name = "scipy.linalg.cython_blas"
    if name not in sys.modules:
        sys.modules[name] = None  # type: ignore[assignment]
        try:
            import_module("numba.np.arraymath")
        finally:
            del sys.modules[name]


_spare_scipy()
