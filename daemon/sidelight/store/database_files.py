"""The database's files and their damaged copies. The data folder may hold the user's own things too."""

import os
import tempfile
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from sidelight.store.home import Home, remove

UNREAD, SALVAGED = "history.unread-", "history.damaged-"  # How the folders of copies begin.
OLD_COPIES = "damaged/????-??-??-????????"  # Where release 0.1.0 left them, unread.
SUFFIXES = ("", "-wal", "-shm", "-journal")


def files_of(database: Path) -> list[Path]:
    return [Path(f"{database}{suffix}") for suffix in SUFFIXES]


def set_aside(home: Home) -> None:
    folder = Path(tempfile.mkdtemp(dir=home.path, prefix=UNREAD))
    try:
        for file in filter(Path.exists, files_of(home.database)):
            file.rename(folder / file.name)
    finally:
        with suppress(OSError):
            folder.rmdir()  # If nothing could be moved.


def unread_copies(home: Home) -> list[Path]:
    return _copies(home, f"{UNREAD}*") + _copies(home, OLD_COPIES)


def salvaged_copies(home: Home) -> list[Path]:
    return _copies(home, f"{SALVAGED}*")


def mark_salvaged(home: Home, copy: Path, oldest_start: datetime) -> None:
    """The copy's time becomes that of its oldest search, with which it is to expire."""
    os.utime(copy, (oldest_start.timestamp(),) * 2)
    copy.parent.rename(home.path / f"{SALVAGED}{os.urandom(4).hex()}")
    _tidy(home, copy.parent.parent)


def remove_copies(home: Home, copies: list[Path]) -> None:
    for copy in copies:
        remove(copy.parent)
        _tidy(home, copy.parent.parent)


def remove_if_empty(file: Path) -> None:
    if not file.stat().st_size:
        file.unlink()


def remove_all(home: Home) -> None:
    marker = home.path / "history.oldest"  # Release 0.1.0 made it.
    remove(*filter(Path.exists, [*files_of(home.database), marker]))
    remove_copies(home, unread_copies(home) + salvaged_copies(home))


def _copies(home: Home, folders: str) -> list[Path]:
    """A folder that holds anything else is not ours."""
    found = sorted(home.path.glob(f"{folders}/{home.database.name}"))
    return [copy for copy in found if set(copy.parent.iterdir()) <= set(files_of(copy))]


def _tidy(home: Home, folder: Path) -> None:
    if folder != home.path:
        with suppress(OSError):
            folder.rmdir()
