"""The last few searches that were made ready for steering. They are held in memory only."""

import asyncio
from typing import NamedTuple

from sidelight.pipeline import Steering

MAX_HELD = 6
HELD_SECONDS = 600


class _Held(NamedTuple):
    steering: Steering
    expiry: asyncio.TimerHandle


class Steerings:
    """A least-recently-used cache whose entries also expire. For the event loop's thread only."""

    def __init__(self) -> None:
        self._held: dict[str, _Held] = {}
        self.times_cleared = 0

    def put(self, key: str, steering: Steering) -> None:
        self._drop(key)
        expiry = asyncio.get_running_loop().call_later(HELD_SECONDS, self._drop, key)
        self._held[key] = _Held(steering, expiry)
        if len(self._held) > MAX_HELD:
            self._drop(next(iter(self._held)))

    def get(self, key: str) -> Steering | None:
        if key not in self._held:
            return None
        steering = self._held[key].steering
        self.put(key, steering)
        return steering

    def clear(self) -> None:
        self.times_cleared += 1
        for key in list(self._held):
            self._drop(key)

    def _drop(self, key: str) -> None:
        if held := self._held.pop(key, None):
            held.expiry.cancel()
