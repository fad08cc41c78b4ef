"""The vectors of one search's texts. Each is computed once, and is stored only with that search."""

import concurrent.futures
import os
import threading
from collections.abc import Sequence
from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray

from sidelight.model.encoder import Encoder

MAX_THREADS = 4


class Vectors:
    def __init__(self, encoder: Encoder, known: dict[bytes, bytes]) -> None:
        """`known` is the `used` of an earlier page. Another model's vectors in it are never matched."""
        self.encoder = encoder
        self._known = dict(known)
        self.used: dict[bytes, bytes] = {}

    def of(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """A unit row for each text, or zeros for an empty one. Raises `ModelError` if the model fails."""
        keys = [self._key(text) for text in texts]
        new = {key: text for key, text in zip(keys, texts, strict=True) if key not in self._known}
        self._known.update(zip(new, self._embed_all(list(new.values())), strict=True))
        self.used |= {key: self._known[key] for key in keys}
        rows = np.frombuffer(b"".join(self._known[key] for key in keys), np.int8)
        return unit(rows.reshape(-1, self.encoder.model.dimensions).astype(np.float32))

    def _key(self, text: str) -> bytes:
        """A digest of the model's name and the text."""
        named = f"{self.encoder.model.name}\n{text}"
        return blake2b(named.encode(errors="ignore"), digest_size=8).digest()

    def _embed_all(self, texts: list[str]) -> list[bytes]:
        threads = min(MAX_THREADS, _cores(), len(texts))
        # An executor refuses work once the program's main thread has ended.
        if threads < 2 or not threading.main_thread().is_alive():
            return list(map(self._embed, texts))
        with concurrent.futures.ThreadPoolExecutor(threads) as pool:
            return list(pool.map(self._embed, texts))

    def _embed(self, text: str) -> bytes:
        return self.encoder.vector(text).tobytes() if text else bytes(self.encoder.model.dimensions)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def unit(vectors: NDArray[np.float32]) -> NDArray[np.float32]:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-6))
