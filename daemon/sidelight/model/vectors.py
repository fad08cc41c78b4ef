"""The vectors of one search's texts. Each is made once, and is kept with the search alone."""

from collections.abc import Sequence
from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray

from sidelight.model.encoder import DIMENSIONS, Encoder


class Vectors:
    def __init__(self, encoder: Encoder, known: dict[bytes, bytes]) -> None:
        self._encoder, self._known = encoder, known
        self.used: dict[bytes, bytes] = {}  # By a digest of the text: what the next page should know.

    def of(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """A row of length 1 for each text, or zeros for an empty one."""
        rows = np.frombuffer(b"".join(map(self._vector, texts)), np.int8).reshape(-1, DIMENSIONS)
        return unit(rows.astype(np.float32))

    def _vector(self, text: str) -> bytes:
        if not text:
            return bytes(DIMENSIONS)
        key = blake2b(text.encode(errors="ignore"), digest_size=8).digest()
        if key not in self.used:
            self.used[key] = self._known.get(key) or self._encoder.vector(text).tobytes()
        return self.used[key]


def unit(vectors: NDArray[np.float32]) -> NDArray[np.float32]:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-6))
