"""General topics, such as "Reviews" and "Bird", and their vectors, which are made once and then cached."""

import tomllib
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from threading import Lock
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sidelight.folders import cache_folder
from sidelight.model.declarations import MULTILINGUAL, Model
from sidelight.model.encoder import Encoder, load
from sidelight.model.vectors import Vectors, unit

NAMES_FOLDER = Path(__file__).parent / "topic_names"


class Topics(NamedTuple):
    names: list[str]
    vectors: NDArray[np.float32]  # As the model gave them.
    mean: NDArray[np.float32]  # What all short names have in common, whatever they mean.
    directions: NDArray[np.float32]  # The vectors, centred on that mean.
    can_be_shown: bool  # The names are in the search's language.


_NOTHING = np.zeros((0, 0), np.float32)
NO_TOPICS = Topics([], _NOTHING, np.zeros(0, np.float32), _NOTHING, can_be_shown=False)
_loading = Lock()
_loaded: dict[tuple[str, str], Topics] = {}


def topics_for(encoder: Encoder, language: str) -> Topics:
    """A language that has no names of its own gets the English ones, for their vectors alone."""
    written_in = language if (NAMES_FOLDER / f"{language}.toml").exists() else "en"
    key = encoder.model.name, written_in
    with _loading:
        if key not in _loaded:
            names = topic_names(written_in)
            vectors = _cached_vectors(encoder, names)
            mean = vectors.mean(axis=0)
            _loaded[key] = Topics(names, vectors, mean, unit(vectors - mean), can_be_shown=True)
        return _loaded[key]._replace(can_be_shown=written_in == language)


def topic_names(language: str) -> list[str]:
    kinds = tomllib.loads((NAMES_FOLDER / f"{language}.toml").read_text(encoding="utf-8"))
    return [name for fields in kinds.values() for names in fields.values() for name in names]


def cache_every_language() -> None:
    """For the multilingual model, if it is installed. Set-up calls this.

    No search then waits for them, and the cache folder does not tell which languages somebody searches in.
    """
    for file in sorted(NAMES_FOLDER.glob("*.toml")):
        names = topic_names(file.stem)
        if not _cache_path(MULTILINGUAL, names).exists() and (encoder := load(min(MULTILINGUAL.languages))):
            _cached_vectors(encoder, names)


def _cache_path(model: Model, names: list[str]) -> Path:
    digest = sha256("\n".join([model.name, *names]).encode()).hexdigest()
    return cache_folder() / "topics" / f"{digest[:16]}.vectors"


def _cached_vectors(encoder: Encoder, names: list[str]) -> NDArray[np.float32]:
    """The file ends with a digest of its content, so a damaged one is made again."""
    path = _cache_path(encoder.model, names)
    with suppress(OSError):
        saved = path.read_bytes()
        data, checksum = saved[:-32], saved[-32:]
        if sha256(data).digest() == checksum:
            return np.frombuffer(data, np.float32).reshape(len(names), -1)
    vectors = Vectors(encoder, {}).of([name.lower() for name in names])
    with suppress(OSError):  # Where they cannot be saved, they serve from memory.
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(vectors.tobytes() + sha256(vectors.tobytes()).digest())
    return vectors
