"""Giving memory back after a large search. Left alone, glibc keeps what was freed for as long as we run."""

import asyncio
import ctypes
import platform

M_ARENA_MAX = -8  # From malloc.h.
TRIM_SECONDS = 2.0

_glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def share_one_heap() -> None:
    """Call it before any thread works. Else each gets a heap of its own, whose end is never trimmed."""
    if _glibc:
        _glibc.mallopt(M_ARENA_MAX, 1)


async def keep_trimming() -> None:
    while _glibc:
        await asyncio.sleep(TRIM_SECONDS)
        _glibc.malloc_trim(0)
