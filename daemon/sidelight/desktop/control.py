"""Finding, starting and stopping the daemon from another process."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import msgspec

from sidelight.advice import advised
from sidelight.desktop.address_file import is_locked, published_address
from sidelight.desktop.client import PATIENCE_SECONDS, NoAnswerError, ask
from sidelight.desktop.release import VERSION
from sidelight.errors import SidelightError
from sidelight.server.address import Address
from sidelight.store.home import Home

STATUS_SECONDS = 5.0
STOP_SECONDS = 30.0  # Longer than a daemon waits for its last requests.


def find_daemon(home: Home) -> Address | None:
    """daemon.json is believed only if its daemon proves itself."""
    address = published_address(home)
    with suppress(SidelightError):
        if (
            address
            and ask(address, "GET", "/v1/status", timeout=STATUS_SECONDS).get("proof") == address.proof
        ):
            return address
    return None


def running_daemon(home: Home, seconds: float = PATIENCE_SECONDS) -> Address | None:
    """One that holds the lock and is slow, starting or leaving is waited for, never taken for absent."""
    for _ in _tries(seconds):
        if (address := find_daemon(home)) or not is_locked(home):
            return address
    raise NoAnswerError


def ensure_daemon(home: Home) -> Address:
    """A daemon of this version: the running one, or a new one."""
    for _ in _tries(PATIENCE_SECONDS):
        address = find_daemon(home)
        if address is None:
            address = None if is_locked(home) else _launch(home)
        elif address.version != VERSION:
            with suppress(SidelightError):  # Another browser may have asked first.
                ask(address, "POST", "/v1/stop")
            continue
        if address:
            return address
    raise NoAnswerError


def release_daemon(home: Home, address: Address) -> None:
    """Stop it if it could not publish its address: nobody else could ever use it."""
    if is_locked(home) is not True and published_address(home) != address:
        with suppress(SidelightError):
            ask(address, "POST", "/v1/stop")


def stop_daemon(home: Home) -> bool:
    """Whether one was running. It has gone when this returns."""
    address = None
    for _ in _tries(PATIENCE_SECONDS):  # One that is starting or leaving holds the lock, and has no address.
        address = published_address(home)
        if address or not is_locked(home):
            break
    if address is None:
        return False
    answered = find_daemon(home) == address
    if answered:
        with suppress(SidelightError):
            ask(address, "POST", "/v1/stop")
    elif not is_locked(home):
        return False
    # One that did not answer was not asked to stop, so it is only given time to finish leaving by itself.
    if not _has_gone(home, address, STOP_SECONDS if answered else STATUS_SECONDS):
        with suppress(ProcessLookupError):
            os.kill(address.pid, getattr(signal, "SIGKILL", signal.SIGTERM))
        _has_gone(home, address, STOP_SECONDS)
    return True


def _has_gone(home: Home, address: Address, seconds: float) -> bool:
    return any(not is_locked(home) or published_address(home) not in (None, address) for _ in _tries(seconds))


def _launch(home: Home) -> Address | None:
    """None if another process started one first."""
    daemon = _spawn([sys.executable, "-P", "-m", "sidelight", "serve", "--announce"], home)
    assert daemon.stdout
    last = b""
    with daemon.stdout as lines:
        for last in lines:
            with suppress(msgspec.DecodeError, ValueError):
                return msgspec.json.decode(last, type=Address | None)
    cause = last.decode(errors="replace").strip() or f"exit status {daemon.wait()}"
    raise SidelightError(f"The Sidelight app could not start ({cause}). Run {advised('doctor')}.")


def _spawn(command: list[str], home: Home) -> subprocess.Popen[bytes]:
    """A process that outlives this one and the browser, and holds none of their pipes or folders."""
    options: dict[str, Any] = {
        "stdin": subprocess.DEVNULL,
        "stdout": subprocess.PIPE,
        "stderr": subprocess.STDOUT,
        "cwd": home.path.anchor,
        "env": os.environ | {"SIDELIGHT_HOME": str(home.path)},
    }
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
        # Firefox ends every process in the host's job. Jobs of other parents may forbid leaving them.
        with suppress(PermissionError):
            return subprocess.Popen(
                command, creationflags=flags | subprocess.CREATE_BREAKAWAY_FROM_JOB, **options
            )
        return subprocess.Popen(command, creationflags=flags, **options)
    return subprocess.Popen(command, start_new_session=True, **options)


def _tries(seconds: float) -> Iterator[None]:
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        yield
        time.sleep(0.02)
