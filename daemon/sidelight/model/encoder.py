"""Texts into vectors, on onnxruntime."""

import os
import threading
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sidelight.errors import SidelightError
from sidelight.model import files

DIMENSIONS = 384
MOST_TOKENS = 96
MOST_CHARACTERS = 10 * MOST_TOKENS


class Status(NamedTuple):
    name: str | None
    reason: str = ""  # Why there is no model.


class Encoder:
    def __init__(self, folder: Path) -> None:
        network, vocabulary = (files.read(file, folder) for file in files.FILES)
        # onnxruntime reports to its maker unless this is set before it loads. Its own switch comes too late.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        try:
            import onnxruntime
            import tokenizers
        except ImportError as error:
            raise SidelightError(f"Its library cannot be loaded on this system ({error})") from None
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_cpu_mem_arena = False
        self._session = onnxruntime.InferenceSession(network, options, ["CPUExecutionProvider"])
        self._tokenizer = tokenizers.Tokenizer.from_str(vocabulary.decode()).compile()
        self._truncation = tokenizers.Truncation(MOST_TOKENS)

    def vector(self, text: str) -> NDArray[np.int8]:
        """The text's direction, in bytes. Texts go one at a time: in a batch, each would shift the others."""
        text = text[:MOST_CHARACTERS].encode(errors="ignore").decode()
        ids = np.array([self._tokenizer.encode(text, padding=None, truncation=self._truncation).ids])
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        total = self._session.run(None, inputs)[0][0].sum(axis=0)
        return np.asarray(np.rint(total * (127 / np.abs(total).max())), np.int8)


_loading = threading.Lock()
_encoder = cache(Encoder)


def _loaded() -> Encoder:
    if files.is_off():
        raise SidelightError("SIDELIGHT_MODEL turns it off")
    with _loading:
        return _encoder(files.model_folder())


def load() -> Encoder | None:
    with suppress(SidelightError):
        return _loaded()
    return None


def status() -> Status:
    try:
        _loaded()
    except SidelightError as error:
        return Status(None, str(error))
    return Status(files.NAME)
