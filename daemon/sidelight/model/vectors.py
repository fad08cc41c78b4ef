"""The vectors of one search's texts. Each is made once, and is kept with the search alone."""

import os
from collections.abc import Iterator, Sequence
from hashlib import blake2b
from threading import Thread

import numpy as np
from numpy.typing import NDArray

from sidelight.model.encoder import DIMENSIONS, Encoder

MOST_THREADS = 4


class Vectors:
    def __init__(self, encoder: Encoder, known: dict[bytes, bytes]) -> None:
        self._encoder, self._known = encoder, dict(known)
        self.used: dict[bytes, bytes] = {}  # By a digest of the text: what the next page should know.

    def of(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """A row of length 1 for each text, or zeros for an empty one."""
        keys = [blake2b(text.encode(errors="ignore"), digest_size=8).digest() for text in texts]
        new = {key: text for key, text in zip(keys, texts, strict=True) if key not in self._known}
        # An executor would refuse work from a program whose main thread has ended.
        waiting = iter(list(new.items()))
        threads = min(MOST_THREADS, _cores(), len(new))
        helpers = [Thread(target=self._learn, args=[waiting]) for _ in range(threads - 1)]
        for helper in helpers:
            helper.start()
        self._learn(waiting)
        for helper in helpers:
            helper.join()
        self.used |= {key: self._known[key] for key in keys}
        rows = np.frombuffer(b"".join(self._known[key] for key in keys), np.int8).reshape(-1, DIMENSIONS)
        return unit(rows.astype(np.float32))

    def _learn(self, texts: Iterator[tuple[bytes, str]]) -> None:
        for key, text in texts:
            self._known[key] = self._encoder.vector(text).tobytes() if text else bytes(DIMENSIONS)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def unit(vectors: NDArray[np.float32]) -> NDArray[np.float32]:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-6))
