"""The data folder: its files, and keeping other users out of it."""

import errno
import os
import shutil
import stat
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

from sidelight.folders import data_folder, make_private_folder

SHARING_TRIES = 40 if sys.platform == "win32" else 0

Outcome = TypeVar("Outcome")


class Home:
    def __init__(self, path: Path | None = None) -> None:
        self.path = path = path or data_folder()
        self.database = path / "history.sqlite3"
        self.database_lock = path / "history.lock"
        self.preferences = path / "settings.json"
        self.address = path / "daemon.json"
        self.lock = path / "daemon.lock"
        self.log = path / "daemon.log"
        self.for_chromium = path / "extension-chromium"
        self.for_firefox = path / "extension-firefox/sidelight.zip"
        self.program = path / "sidelight-venv"  # Where scripts/start installs.
        self.extension_seen = path / "extension.seen"
        self.host = path / "host"

    def secure(self) -> None:
        """Make the folder if need be, and shut other users out. On Windows the profile's rights do that."""
        make_private_folder(self.path)
        if sys.platform == "win32":
            return
        found = self.path.stat()
        if found.st_uid != os.getuid():
            raise PermissionError(errno.EACCES, "It belongs to another user", str(self.path))
        if found.st_mode & (stat.S_IRWXG | stat.S_IRWXO):
            self.path.chmod(found.st_mode & stat.S_IRWXU)


def write_private(path: Path, data: bytes, mode: int = 0o600) -> None:
    """Replaces the file atomically, and lets no other user read it."""
    with suppress(OSError):  # Skipping an identical write lets this succeed on a full disk.
        if path.read_bytes() == data:
            if stat.S_IMODE(path.stat().st_mode) != mode:
                path.chmod(mode)
            return
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(data)
        draft.chmod(mode)
        retry_if_locked(lambda: draft.replace(path))
    finally:
        draft.unlink(missing_ok=True)


def remove(*paths: Path) -> None:
    for path in paths:
        if path.is_dir() and not path.is_symlink():
            retry_if_locked(partial(shutil.rmtree, path))
        else:
            retry_if_locked(partial(path.unlink, missing_ok=True))


def retry_if_locked(action: Callable[[], Outcome]) -> Outcome:
    """Retries on Windows, which refuses access while another program has the file open."""
    for _ in range(SHARING_TRIES):
        with suppress(PermissionError):
            return action()
        time.sleep(0.05)
    return action()


def inode(path: Path) -> int | None:
    """Changes when the file is replaced. None if there is no file."""
    try:
        return path.stat().st_ino
    except OSError:
        return None
