"""Puts a model's files in the model folder. This is the only code that uses the network."""

import os
import ssl
import tempfile
from collections.abc import Callable, Iterator
from http.client import HTTPException
from pathlib import Path
from urllib.request import urlopen

import truststore

from sidelight.errors import SidelightError
from sidelight.model.declarations import File, Model
from sidelight.model.files import files_to_install, has_digest, model_folder, verified_path

TIMEOUT_SECONDS = 30
CHUNK_BYTES = 2**18

Progress = Callable[[int, int], object]  # Is given the bytes done and the total.


class DownloadError(SidelightError):
    def __init__(self, cause: object) -> None:
        super().__init__(f"The sentence model could not be downloaded from {hub()}: {cause}")


def hub() -> str:
    """HF_ENDPOINT is how Hugging Face's own clients are pointed at a mirror."""
    return (os.environ.get("HF_ENDPOINT") or "https://huggingface.co").rstrip("/")


def install(model: Model, source: Path | None = None, progress: Progress = lambda done, total: None) -> None:
    """Copies what is missing or damaged from the folder `source`, or else downloads it."""
    needed = files_to_install(model)
    done, total = 0, sum(file.size for file in needed)
    folder = model_folder() / model.subfolder
    try:
        folder.mkdir(parents=True, exist_ok=True)
        # A file gets its real name only once it is whole, since a running daemon may look at any moment.
        with tempfile.TemporaryDirectory(dir=folder) as staging:
            for file in needed:
                partial = Path(staging, file.name)
                with partial.open("wb") as stream:
                    for chunk in _chunks(model, file, source):
                        done += stream.write(chunk)
                        progress(done, total)
                if not has_digest(partial, file):
                    raise DownloadError("what came is not the right file")
                partial.replace(folder / file.name)
    except OSError as error:
        raise SidelightError(f"The sentence model could not be saved: {error}") from None


def _chunks(model: Model, file: File, source: Path | None) -> Iterator[bytes]:
    if source:
        yield verified_path(model, file, source).read_bytes()
    else:
        yield from _download(f"{hub()}/{model.repository}/resolve/{model.revision}/{file.path}", file.size)


def _download(url: str, size: int) -> Iterator[bytes]:
    # The system's certificates: python.org's Python for macOS comes with none of its own.
    context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    received = 0
    try:
        with urlopen(url, timeout=TIMEOUT_SECONDS, context=context) as reply:
            while received < size and (chunk := reply.read(CHUNK_BYTES)):
                received += len(chunk)
                yield chunk
            # Reading in chunks ends without an error when the server hangs up early.
            announced = int(reply.headers.get("Content-Length", size))
    except (OSError, HTTPException, ValueError) as error:
        raise DownloadError(error) from None
    if received < min(announced, size):
        raise DownloadError(f"the connection dropped after {received / 1e6:.1f} of {size / 1e6:.1f} MB")
