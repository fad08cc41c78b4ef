"""The pipeline's cache for the last list of results, so that clustering it with other settings is quick."""

import hashlib
import threading
import time
from weakref import WeakValueDictionary

import msgspec

from sidelight import pipeline
from sidelight.answer import Answer
from sidelight.search import Search


class RecentWork:
    """Holds one pipeline cache, in memory only."""

    def __init__(self) -> None:
        self._caches: dict[bytes, bytes] = {}  # By a digest of the results.
        self._last_use = 0.0
        self._locks: WeakValueDictionary[bytes, threading.Lock] = WeakValueDictionary()

    def answer(self, search: Search, stored_cache: bytes | None = None) -> Answer:
        digest = _digest(search)
        # A setting that is changed before the first answer waits for it, instead of embedding all again.
        with self._locks.setdefault(digest, threading.Lock()):
            answer, cache = pipeline.continue_search(search, self._caches.get(digest, stored_cache))
            self._caches, self._last_use = {digest: cache}, time.monotonic()
        return answer

    def cache_for(self, search: Search) -> bytes | None:
        return self._caches.get(_digest(search))

    def drop_if_unused_for(self, seconds: float) -> None:
        if time.monotonic() - self._last_use >= seconds:
            self._caches = {}


def _digest(search: Search) -> bytes:
    """The same for results as they were posted, and as an answer gives them back."""
    texts = [(result.title or "", result.snippet or "", result.url) for result in search.results]
    return hashlib.sha256(msgspec.json.encode(texts)).digest()
