"""Changing the history from the command line. A running daemon does it, as it has searches in memory too."""

from collections.abc import Callable
from contextlib import closing, suppress
from typing import Any
from urllib.parse import quote

from sidelight.desktop.client import ask
from sidelight.desktop.control import running_daemon
from sidelight.errors import InputError, SidelightError
from sidelight.store.history import History
from sidelight.store.home import Home
from sidelight.store.preferences import PreferenceChanges


def count_stars(home: Home) -> int:
    """0 if the history cannot be read, which must not prevent erasing it."""
    with suppress(SidelightError), closing(History(home)) as history:
        return history.counts().stars
    return 0


def forget(home: Home, search_id: str) -> int:
    """Returns how many stars went with the search."""
    path = f"/v1/searches/{quote(search_id, safe='')}"
    return int(_change(home, lambda history: {"stars": history.forget(search_id)}, "DELETE", path)["stars"])


def forget_page(home: Home, page_id: str, is_star: bool) -> None:
    with closing(History(home)) as history:
        if not history.saved.records_of_page(page_id, is_star):
            raise InputError(f"There is no {'starred' if is_star else 'opened'} page {page_id!r}.")
    path = f"/v1/{'stars' if is_star else 'opened'}/{quote(page_id, safe='')}"
    _change(home, lambda history: history.saved.forget_page(page_id, is_star), "DELETE", path)


def forget_all(home: Home) -> None:
    _change(home, History.forget_all, "DELETE", "/v1/searches")


def change_preferences(home: Home, changes: PreferenceChanges) -> None:
    _change(home, lambda history: history.change_preferences(changes), "PUT", "/v1/settings", changes)


def _change(
    home: Home, directly: Callable[[History], Any], method: str, path: str, body: object = None
) -> Any:
    if address := running_daemon(home):
        return ask(address, method, path, body)
    with closing(History(home)) as history:
        reply = directly(history)
        history.expire()
        return reply
