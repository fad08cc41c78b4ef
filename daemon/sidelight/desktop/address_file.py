"""daemon.json, and the lock that allows one daemon for each data folder. The system frees it on any exit."""

import logging
from collections.abc import Callable
from contextlib import suppress

import msgspec
from filelock import FileLock, Timeout

from sidelight.advice import advised
from sidelight.errors import SidelightError
from sidelight.folders import PACKAGE
from sidelight.server.address import Address
from sidelight.store.home import Home, inode, remove, retry_if_locked, write_private

# Whoever looks for a daemon holds the lock for an instant.
LOCK_SECONDS = 0.5
# An installer writes every file anew, and nobody edits this one.
INSTALLED_FILE = PACKAGE / "py.typed"

log = logging.getLogger(__name__)


class AlreadyRunningError(SidelightError):
    pass


class AddressFile:
    """Holds the lock and publishes daemon.json.

    Where no file can be written, the daemon still runs, and only `announce` tells where it is.
    """

    def __init__(self, home: Home, address: Address, announce: Callable[[Address], None]) -> None:
        self._home = home
        self._address = address
        self._announce: Callable[[Address], None] | None = announce
        self._lock = FileLock(home.lock, mode=0o600)
        try:
            home.secure()
            self._lock.acquire(timeout=LOCK_SECONDS)
            remove(home.address)
        except Timeout:
            raise AlreadyRunningError(
                f"A daemon already runs for {home.path}. {advised('stop')} ends it."
            ) from None
        except OSError as error:
            self._give_up(error)
        self._lock_file = inode(home.lock)
        self._installation = _installed_at()

    def publish(self) -> None:
        if self._lock.is_locked:
            try:
                write_private(self._home.address, msgspec.json.encode(self._address))
            except OSError as error:
                self._give_up(error)
        if self._announce:
            self._announce(self._address)
            self._announce = None

    def withdraw(self) -> None:
        if self._lock.is_locked and not self._lost_folder():
            with suppress(OSError):
                remove(self._home.address)

    def is_superseded(self) -> bool:
        """The data folder was deleted, or Sidelight was upgraded or removed."""
        return self._lost_folder() or _installed_at() != self._installation

    def _lost_folder(self) -> bool:
        return self._lock.is_locked and inode(self._home.lock) != self._lock_file

    def _give_up(self, error: OSError) -> None:
        log.warning("%s cannot be written: %s.", self._home.address, error.strerror)
        self._lock.release()  # Others cannot find this daemon, so they must be free to start their own.


def is_locked(home: Home) -> bool | None:
    """None where the lock cannot be tried, as on a disk that has become read-only."""
    try:
        if home.lock.exists():
            with FileLock(home.lock, mode=0o600, blocking=False):
                pass
    except Timeout:
        return True
    except OSError:
        return None
    return False


def published_address(home: Home) -> Address | None:
    """Without a holder of the lock, daemon.json is stale, and its port may be anyone's by now."""
    try:
        address = msgspec.json.decode(retry_if_locked(home.address.read_bytes), type=Address)
        home.secure()
    except (OSError, ValueError, msgspec.DecodeError):
        return None
    return None if is_locked(home) is False else address


def _installed_at() -> float | None:
    try:
        return INSTALLED_FILE.stat().st_mtime
    except OSError:
        return None
