"""Decides when the daemon exits: when it is asked to, is idle, or is superseded by another."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Protocol

POLL_SECONDS = 2.0
GRACE_SECONDS = 1.0
FINISH_SECONDS = 20.0


class Announcer(Protocol):
    """Tells other programs the daemon's address."""

    def publish(self) -> None: ...
    def withdraw(self) -> None: ...
    def is_superseded(self) -> bool: ...


class Lifetime:
    def __init__(self, idle_seconds: float) -> None:
        self._idle_seconds = idle_seconds
        self._begun = self._ended = 0
        self._last_use = time.monotonic()
        self._stop = asyncio.Event()
        self._withdrawn = asyncio.Event()

    @contextmanager
    def in_use(self) -> Iterator[None]:
        self._begun += 1
        try:
            yield
        finally:
            self._ended += 1
            self._last_use = time.monotonic()

    def stop(self) -> None:
        self._stop.set()

    async def withdrawn(self) -> None:
        await self._withdrawn.wait()

    async def run(self, announcer: Announcer) -> None:
        """Returns when the daemon should exit.

        The daemon first withdraws its address, which makes browsers drop it, and then listens a little
        longer. A request that was already on its way is answered, and an idle daemon then stays.
        """
        while True:
            self._withdrawn.clear()
            while not (self._stop.is_set() or self._is_idle() or announcer.is_superseded()):
                announcer.publish()  # Repeated, in case the address file was deleted.
                await self._pause(min(POLL_SECONDS, self._idle_seconds))
            announcer.withdraw()
            self._withdrawn.set()
            begun = self._begun
            await self._pause(GRACE_SECONDS)
            if self._stop.is_set() or self._begun == begun or announcer.is_superseded():
                break
            self._last_use = time.monotonic()
        # aiohttp's own shutdown stops reading, which would lose a body that is still arriving.
        deadline = time.monotonic() + FINISH_SECONDS
        while self._begun > self._ended and time.monotonic() < deadline:
            await asyncio.sleep(0.02)

    def _is_idle(self) -> bool:
        return self._begun == self._ended and time.monotonic() - self._last_use >= self._idle_seconds

    async def _pause(self, seconds: float) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._stop.wait(), seconds)
