"""Returns freed memory to the system after a large search. By default glibc keeps it until we exit."""

import asyncio
import ctypes
import platform

M_ARENA_MAX = -8  # From malloc.h.
TRIM_SECONDS = 2.0

_glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def share_one_heap() -> None:
    """Call it before starting threads. Otherwise each gets its own arena, whose top is never trimmed."""
    if _glibc:
        _glibc.mallopt(M_ARENA_MAX, 1)


async def keep_trimming() -> None:
    while _glibc:
        await asyncio.sleep(TRIM_SECONDS)
        _glibc.malloc_trim(0)
