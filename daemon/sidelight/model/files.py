"""The model's two files: where they are, and getting them. This is the only code that uses the network."""

import os
from collections.abc import Callable, Iterator
from hashlib import sha256
from http.client import HTTPException
from pathlib import Path
from typing import NamedTuple
from urllib.request import urlopen

from sidelight.errors import SidelightError
from sidelight.folders import cache_folder

NAME = "all-MiniLM-L6-v2"
SOURCE = f"https://huggingface.co/Xenova/{NAME}/resolve/751bff37182d3f1213fa05d7196b954e230abad9"
TIMEOUT_SECONDS = 30
CHUNK = 2**18

Progress = Callable[[int, int], object]


class File(NamedTuple):
    path: str
    size: int
    digest: str

    def matches(self, data: bytes) -> bool:
        return sha256(data).hexdigest() == self.digest


NETWORK = File(
    "onnx/model_quantized.onnx",
    22_972_370,
    "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
)
VOCABULARY = File(
    "tokenizer.json", 711_661, "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0"
)
FILES = (NETWORK, VOCABULARY)
SIZE = sum(file.size for file in FILES)


def is_off() -> bool:
    return os.environ.get("SIDELIGHT_MODEL", "").lower() == "none"


def model_folder() -> Path:
    chosen = os.environ.get("SIDELIGHT_MODEL")
    return Path(chosen).expanduser() if chosen else cache_folder() / "model"


def read(file: File, folder: Path) -> bytes:
    """A file saved from a browser lies at the top of its folder, and not under `onnx`."""
    name = Path(file.path).name
    try:
        data = (folder / (name if (folder / name).exists() else file.path)).read_bytes()
    except OSError:
        raise SidelightError(f"There is no {name} in {folder}") from None
    if not file.matches(data):
        raise SidelightError(f"The {name} in {folder} is damaged, or is not that of {NAME}")
    return data


def install(folder: Path | None = None, progress: Progress = lambda done, total: None) -> bool:
    """Copies the model from `folder`, or else downloads it. False if there was nothing to do."""
    missing = [] if is_off() else missing_files()
    if missing and os.environ.get("SIDELIGHT_MODEL"):
        read(missing[0], model_folder())  # The user's own folder is never written to. This names its fault.
    done = SIZE - sum(file.size for file in missing)
    for file in missing:
        data = bytearray()
        for chunk in [read(file, folder)] if folder else _download(file):
            data += chunk
            progress(done + len(data), SIZE)
        done += len(data)
        _save(file, bytes(data))
    return bool(missing)


def missing_files() -> list[File]:
    return [file for file in FILES if not _is_installed(file)]


def _is_installed(file: File) -> bool:
    try:
        return bool(read(file, model_folder()))
    except SidelightError:
        return False


def _download(file: File) -> Iterator[bytes]:
    try:
        with urlopen(f"{SOURCE}/{file.path}", timeout=TIMEOUT_SECONDS) as reply:
            for _ in range(0, file.size, CHUNK):
                yield reply.read(CHUNK)
    except (OSError, HTTPException) as error:
        raise SidelightError(f"The sentence model could not be downloaded: {error}") from None


def _save(file: File, data: bytes) -> None:
    """A file cut short here does no harm: it fails its check, and the next set-up fetches it again."""
    if not file.matches(data):
        raise SidelightError("The sentence model could not be downloaded: what came is not the right file")
    try:
        model_folder().mkdir(parents=True, exist_ok=True)
        (model_folder() / Path(file.path).name).write_bytes(data)
    except OSError as error:
        raise SidelightError(f"The sentence model could not be saved: {error}") from None
