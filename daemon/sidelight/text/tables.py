"""The word tables: one file for all languages, of which a search reads only those that it needs.

The file is the same for every user, so it does not tell which languages somebody searches in.
"""

import hashlib
import io
import os
import subprocess
import sys
import threading
from contextlib import ExitStack, suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile

import msgspec
import numpy as np
from filelock import FileLock
from numba.core.event import trigger_event
from numpy.typing import NDArray

from sidelight.errors import SidelightError
from sidelight.folders import PACKAGE, cache_folder
from sidelight.text.dates import Calendar

SOURCE_PACKAGES = ("babel", "regex", "snowballstemmer", "stopwordsiso", "wordfreq")
SOURCE_FILES = ("build/*.*", "dates.py", "languages.py", "tables.py", "words.py")
KEPT_VERSIONS = 2  # So that two installations do not keep deleting each other's.
BUILDING = "sidelight:building"  # An event like numba's own for compiling, for whoever shows progress.
RARITY_STEPS = 25  # A word's rarity is -log10 of its frequency. It is stored in a byte, in steps of 1/25.

# The flags that make up a token's `kind`; a content word has none. The last two are not in the tables.
STOP = 1
DATE = 2  # A month, weekday or year.
WEB = 4  # About being a web page: "homepage", "login".
VAGUE = 8  # Fits any subject, so is no label by itself: "great", "information".
MAY_BE_ACRONYM = 16  # A stop word whose capitals mean something else.
LINK = 32  # A stop word that can stand inside a name: "of", "for".
NUMBER = 64
QUERY = 128  # One of the query's words.


class Table(NamedTuple):
    keys: NDArray[np.uint64]  # Hashes of words, ascending. See `words.keys`.
    values: NDArray[np.uint8]

    def get(self, keys: NDArray[np.uint64], default: int) -> NDArray[np.uint8]:
        places = np.minimum(self.keys.searchsorted(keys), len(self.keys) - 1)
        values = self.values[places]
        values[self.keys[places] != keys] = default
        return values


class Header(msgspec.Struct):
    calendar: Calendar
    kinds: dict[str, dict[str, int]]  # By language, then by folded word.
    simplified: list[tuple[int, str]]  # For traditional Chinese characters.


class Tables:
    """`stems.CODE` and `words.CODE` hold rarities, and `evidence` a log likelihood for each language."""

    def __init__(self, file: Path | io.BytesIO) -> None:
        self._archive = np.load(file)
        if self._archive.zip.testzip():
            self._archive.close()
            raise BadZipFile
        self.header = msgspec.msgpack.decode(self._archive["header"].data, type=Header)
        self.simplified = dict(self.header.simplified)
        self.table = cache(self._read)

    def _read(self, name: str) -> Table:
        with _reading:
            return Table(*(self._archive[f"{name}.{part}"] for part in Table._fields))


def current_path(folder: Path) -> Path:
    """Named by a digest of all that the tables are built from."""
    digest = hashlib.sha256(repr([sys.version_info[:2], *map(version, SOURCE_PACKAGES)]).encode())
    for pattern in SOURCE_FILES:
        for path in sorted(Path(__file__).parent.glob(pattern)):
            digest.update(path.read_bytes())
    return folder / f"{digest.hexdigest()[:16]}.tables"


def build() -> bytes:
    """In another process, because the word lists would stay in this one's memory for good."""
    search_path = os.pathsep.join([*sys.path, str(PACKAGE.parent)])
    builder = subprocess.run(
        [sys.executable, "-P", "-m", "sidelight.text.build"],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        env={**os.environ, "PYTHONPATH": search_path},
        check=False,
    )
    if builder.returncode:
        cause = builder.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise SidelightError(f"The word tables could not be built: {cause or f'status {builder.returncode}'}")
    return builder.stdout


def read(path: Path) -> Tables | None:
    """None if the file is absent, or fails its checksums."""
    with suppress(Exception):  # Damage can make zipfile raise nearly anything.
        return Tables(path)
    return None


def save(data: bytes, path: Path) -> None:
    path.write_bytes(data)
    newest_first = sorted(path.parent.glob("*.tables"), key=lambda other: -other.stat().st_mtime)
    for stale in set(newest_first[KEPT_VERSIONS:]) - {path}:
        stale.unlink()


def load(folder: Path) -> Tables:
    """Builds them if need be. Where they cannot be saved, they are used from memory."""
    path = current_path(folder)
    with ExitStack() as held:
        with suppress(OSError):
            held.enter_context(FileLock(folder / "lock"))
        if found := read(path):
            return found
        with trigger_event(BUILDING):
            data = build()
        with suppress(OSError):
            save(data, path)
        return read(path) or Tables(io.BytesIO(data))


def check() -> str | None:
    """What is wrong with the file, if there is one."""
    path = current_path(cache_folder() / "words")
    return f"The word tables in {path} are damaged" if path.exists() and not read(path) else None


_reading = threading.Lock()
_loaded = cache(lambda: load(cache_folder() / "words"))


def word_tables() -> Tables:
    with _reading:
        return _loaded()
