"""Changing the history from the command line. A running daemon does it, as it has searches in memory too."""

import time
from collections.abc import Callable
from contextlib import closing
from urllib.parse import quote

from sidelight.desktop.client import PATIENCE_SECONDS, NoAnswerError, ask
from sidelight.desktop.control import find_daemon
from sidelight.desktop.listing import is_locked
from sidelight.server.address import Address
from sidelight.store.history import History
from sidelight.store.home import Home
from sidelight.store.preferences import Preferences


def forget(home: Home, search_id: str) -> None:
    _change(
        home, lambda history: history.forget(search_id), "DELETE", f"/v1/searches/{quote(search_id, safe='')}"
    )


def forget_all(home: Home) -> None:
    _change(home, History.forget_all, "DELETE", "/v1/searches")


def set_preferences(home: Home, preferences: Preferences) -> None:
    _change(home, lambda history: history.set_preferences(preferences), "PUT", "/v1/settings", preferences)


def running_daemon(home: Home) -> Address | None:
    """One that holds the lock and is slow, starting or leaving is waited for, never taken for absent."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (address := find_daemon(home)) and is_locked(home):
        if time.monotonic() > deadline:
            raise NoAnswerError
        time.sleep(0.05)
    return address


def _change(
    home: Home, directly: Callable[[History], None], method: str, path: str, body: object = None
) -> None:
    if address := running_daemon(home):
        ask(address, method, path, body)
    else:
        with closing(History(home)) as history:
            directly(history)
            history.expire()
