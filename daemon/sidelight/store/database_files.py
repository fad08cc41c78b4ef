"""The database's files and their damaged copies. The data folder may hold the user's own things too."""

import os
import tempfile
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from sidelight.store.home import Home, remove

# A damaged database is moved into a folder whose name starts with PENDING, and then with SALVAGED.
PENDING, SALVAGED = "history.unread-", "history.damaged-"
OLD_PENDING = "damaged/????-??-??-????????"  # Where release 0.1.0 moved it.
SUFFIXES = ("", "-wal", "-shm", "-journal")


def files_of(database: Path) -> list[Path]:
    return [Path(f"{database}{suffix}") for suffix in SUFFIXES]


def set_aside(home: Home) -> None:
    folder = Path(tempfile.mkdtemp(dir=home.path, prefix=PENDING))
    try:
        for file in filter(Path.exists, files_of(home.database)):
            file.rename(folder / file.name)
    finally:
        with suppress(OSError):
            folder.rmdir()  # If nothing could be moved.


def pending_copies(home: Home) -> list[Path]:
    return _copies(home, f"{PENDING}*") + _copies(home, OLD_PENDING)


def salvaged_copies(home: Home) -> list[Path]:
    return _copies(home, f"{SALVAGED}*")


def mark_salvaged(home: Home, copy: Path, oldest_start: datetime) -> None:
    """Sets the copy's modification time to its oldest search's start, so that both expire together."""
    os.utime(copy, (oldest_start.timestamp(),) * 2)
    copy.parent.rename(home.path / f"{SALVAGED}{os.urandom(4).hex()}")
    _remove_empty_folder(home, copy.parent.parent)


def remove_copies(home: Home, copies: list[Path]) -> None:
    for copy in copies:
        remove(copy.parent)
        _remove_empty_folder(home, copy.parent.parent)


def remove_if_empty(file: Path) -> None:
    if not file.stat().st_size:
        file.unlink()


def remove_all(home: Home) -> None:
    marker = home.path / "history.oldest"  # Release 0.1.0 made it.
    remove(*filter(Path.exists, [*files_of(home.database), marker]))
    remove_copies(home, pending_copies(home) + salvaged_copies(home))


def _copies(home: Home, folders: str) -> list[Path]:
    """A folder that holds anything but a database's files is the user's own, and is left alone."""
    found = sorted(home.path.glob(f"{folders}/{home.database.name}"))
    return [copy for copy in found if set(copy.parent.iterdir()) <= set(files_of(copy))]


def _remove_empty_folder(home: Home, folder: Path) -> None:
    if folder != home.path:
        with suppress(OSError):
            folder.rmdir()
