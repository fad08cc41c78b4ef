"""Turns texts into vectors, on onnxruntime."""

import os
import threading
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sidelight.model import files
from sidelight.model.declarations import Floats, Model, model_for
from sidelight.model.errors import ModelError
from sidelight.model.tokenizing import MAX_TOKENS

MAX_CHARACTERS = 10 * MAX_TOKENS


class Runtime:
    """A model's network and tokenizer, in memory."""

    def __init__(self, model: Model, network: Path, tokenizer: Path) -> None:
        # onnxruntime sends telemetry unless this is set before it loads. Its own switch comes too late.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_cpu_mem_arena = False
        self._session = onnxruntime.InferenceSession(network, options, ["CPUExecutionProvider"])
        self._tokenize = model.load_tokenizer(tokenizer)

    def token_vectors(self, text: str) -> Floats:
        ids = np.array([self._tokenize(text)])
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        return np.asarray(self._session.run(None, inputs)[0][0])


class Encoder:
    """Loads its model when it is needed and unloads it when idle, so holding an encoder costs nothing."""

    def __init__(self, model: Model, folder: Path) -> None:
        self.model = model
        self._folder = folder
        self._lock = threading.Lock()
        self._runtime: Runtime | None = None
        self._last_use = 0.0

    @property
    def is_loaded(self) -> bool:
        return self._runtime is not None

    def vector(self, text: str) -> NDArray[np.int8]:
        """The text's embedding, scaled to fill the range of int8.

        Texts go one at a time: a quantised network's output for a text depends on the rest of its batch.
        """
        runtime = self.runtime()
        text = text[:MAX_CHARACTERS].encode(errors="ignore").decode()  # Drops lone surrogates.
        try:
            pooled = self.model.pooling(runtime.token_vectors(text))
        except Exception as error:  # onnxruntime's errors have no base class of their own.
            # Only the type, since the message could quote a search.
            raise ModelError(self.model, "failed", f"It failed to run ({type(error).__name__})") from error
        return np.asarray(np.rint(pooled * (127 / np.abs(pooled).max())), np.int8)

    def runtime(self) -> Runtime:
        """A failure is not remembered, so a running daemon picks up what set-up has mended."""
        with self._lock:
            if self._runtime is None:
                self._runtime = self._load()
                if idle_seconds := self.model.idle_seconds:
                    threading.Thread(target=self._unload_when_idle, args=[idle_seconds], daemon=True).start()
            self._last_use = time.monotonic()
            return self._runtime

    def _load(self) -> Runtime:
        paths = [files.verified_path(self.model, file, self._folder) for file in self.model.files]
        try:
            return Runtime(self.model, *paths)
        except Exception as error:
            raise ModelError(self.model, "failed", f"Its library cannot load it here ({error})") from error

    def _unload_when_idle(self, idle_seconds: float) -> None:
        while True:
            with self._lock:
                remaining = self._last_use + idle_seconds - time.monotonic()
                if remaining <= 0:
                    self._runtime = None
                    return
            time.sleep(remaining)


_encoder = cache(Encoder)
_encoder_lock = threading.Lock()  # `cache` alone lets two threads each make one.


def require(language: str) -> Encoder | None:
    """None if no model is meant for the language, or models are off. Raises `ModelError` for a fault."""
    model = model_for(language)
    if model is None or files.is_off():
        return None
    with _encoder_lock:
        encoder = _encoder(model, files.model_folder())
    encoder.runtime()
    return encoder


def load(language: str = "en") -> Encoder | None:
    """The language's encoder, or None if there is none that works."""
    with suppress(ModelError):
        return require(language)
    return None


class Status(NamedTuple):
    name: str | None
    reason: str = ""  # Why there is no model.


def status(language: str = "en") -> Status:
    try:
        encoder = require(language)
    except ModelError as error:
        return Status(None, str(error))
    if encoder is None:
        return Status(None, "SIDELIGHT_MODEL turns it off" if files.is_off() else "No model has the language")
    return Status(encoder.model.name)
