"""Each link from browser to database, tried as it is really used."""

import os
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from sidelight.desktop.client import ask
from sidelight.desktop.control import ensure_daemon, release_daemon
from sidelight.desktop.extension import extension_is_current
from sidelight.desktop.framing import read_frame, write_frame
from sidelight.desktop.registration import Registration
from sidelight.errors import SidelightError
from sidelight.store.history import History
from sidelight.store.home import Home

SET_UP = "Run `sidelight setup`."
SANDBOXES = {
    "snap/firefox": "Firefox (snap)",
    "snap/chromium": "Chromium (snap)",
    "snap/brave": "Brave (snap)",
    ".var/app/org.mozilla.firefox": "Firefox (Flatpak)",
    ".var/app/com.google.Chrome": "Chrome (Flatpak)",
    ".var/app/org.chromium.Chromium": "Chromium (Flatpak)",
    ".var/app/com.microsoft.Edge": "Edge (Flatpak)",
    ".var/app/com.brave.Browser": "Brave (Flatpak)",
    ".var/app/com.vivaldi.Vivaldi": "Vivaldi (Flatpak)",
}
TRIAL = {"query": "kite", "results": [{"title": "Red kite nests"}, {"title": "Red kite chicks"}]}


class Note(SidelightError):
    """Worth knowing, though perhaps nothing is broken."""


class Finding(NamedTuple):
    link: str
    state: Literal["ok", "note", "FAULT"]
    text: str


def findings(home: Home) -> Iterator[Finding]:
    checks: dict[str, Callable[[Home], str]] = {
        "Data folder": _folder,
        "Extension": _extension,
        "Browser": _browser,
        "Registration": _registration,
        "Native host": _host,
        "Daemon": _daemon,
        "Database": _database,
    }
    for link, check in checks.items():
        try:
            yield Finding(link, "ok", check(home))
        except Note as note:
            yield Finding(link, "note", str(note))
        except (SidelightError, OSError) as error:
            yield Finding(link, "FAULT", str(error))


def _folder(home: Home) -> str:
    try:
        home.secure()
        with tempfile.TemporaryFile(dir=home.path, buffering=0) as trial:
            trial.write(b"trial")
    except OSError as error:
        raise SidelightError(
            f"Nothing can be saved in {home.path} ({error.strerror}). Make room, or make it writable."
        ) from None
    return str(home.path)


def _extension(home: Home) -> str:
    if not extension_is_current(home):
        raise SidelightError(
            f"{home.extension} is missing or out of date. {SET_UP} Then reload the extension."
        )
    return str(home.extension)


def _browser(home: Home) -> str:
    if home.extension_seen.exists():
        return "The extension has reached the host."
    text = (
        f"No browser has reached the host yet. Load the extension from {home.extension}, then search. "
        "If that is done, a policy may forbid native messaging: see chrome://policy or about:policies."
    )
    if sandboxed := [name for folder, name in SANDBOXES.items() if (Path.home() / folder).is_dir()]:
        text += f" {', '.join(sandboxed)} may be unable to leave the sandbox: use the maker's own package."
    raise Note(text)


def _registration(home: Home) -> str:
    registration = Registration(home)
    places = registration.places()
    if missing := [place.name for place in places if not registration.is_registered(place)]:
        raise SidelightError(f"Not registered with {', '.join(missing)}. {SET_UP}")
    return ", ".join(place.name for place in places)


def _host(home: Home) -> str:
    launcher = Registration(home).launcher
    if not os.access(launcher, os.X_OK):
        raise SidelightError(
            f"{launcher} is missing, or may not be run. {SET_UP} Its disk must not be `noexec`."
        )
    with subprocess.Popen(
        [launcher], stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as host:
        assert host.stdin and host.stdout
        try:
            write_frame(host.stdin, {"type": "workbench"})
            reply = msgspec.json.decode(read_frame(host.stdout) or b"")
        except (OSError, msgspec.DecodeError):
            raise SidelightError(f"{launcher} gives no answer. Its Python may have moved. {SET_UP}") from None
    if "error" in reply:
        raise SidelightError(reply["error"])
    return "It answers, and reaches the daemon."


def _daemon(home: Home) -> str:
    address = ensure_daemon(home)
    try:
        ask(address, "POST", "/v1/cluster", TRIAL, timeout=None)
    finally:
        release_daemon(home, address)
    return f"Version {address.version} clusters at {address.url()}, as process {address.pid}."


def _database(home: Home) -> str:
    with closing(History(home)) as history:
        history.expire()
        days = history.preferences().retention_days
        if not days:
            return "Nothing is kept."
        history.check()
        for _ in history.oldest_first():  # A page's damage shows, and is mended, when it is read.
            pass
        if damage := history.damage():
            raise Note(damage.message())
    return f"{home.database} is sound. Searches are kept for {days} days."
