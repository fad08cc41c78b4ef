"""Changing the history from the command line. A running daemon does it, as it has searches in memory too."""

from collections.abc import Callable
from contextlib import closing
from urllib.parse import quote

from sidelight.desktop.client import ask
from sidelight.desktop.control import running_daemon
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


def _change(
    home: Home, directly: Callable[[History], None], method: str, path: str, body: object = None
) -> None:
    if address := running_daemon(home):
        ask(address, method, path, body)
    else:
        with closing(History(home)) as history:
            directly(history)
            history.expire()
