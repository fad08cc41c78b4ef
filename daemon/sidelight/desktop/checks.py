"""Each link from browser to database, tried as it is really used."""

import os
import platform
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing
from importlib.util import find_spec
from typing import Literal, NamedTuple

import msgspec

from sidelight import model
from sidelight.advice import advised
from sidelight.desktop.browsers import sandbox_warning
from sidelight.desktop.client import NoAnswerError, ask
from sidelight.desktop.control import ensure_daemon, release_daemon, running_daemon
from sidelight.desktop.extension import extension_is_current
from sidelight.desktop.framing import read_frame, write_frame
from sidelight.desktop.install import guarded_folder
from sidelight.desktop.registration import Registration
from sidelight.desktop.sentence_model import COST, cost_and_remedy, purpose, wanted_models, why_it_cannot_run
from sidelight.errors import SidelightError
from sidelight.folders import cache_folder
from sidelight.model.files import model_folder
from sidelight.store.history import History
from sidelight.store.home import Home

SET_UP = f"Run {advised('setup')}."
FROZEN_SECONDS = 8.0  # A running daemon that gives no status for this long counts as frozen.
TRIAL = {"query": "kite", "results": [{"title": "Red kite nests"}, {"title": "Red kite chicks"}]}


class Note(SidelightError):
    """Worth knowing, though perhaps nothing is broken."""


class Finding(NamedTuple):
    link: str
    state: Literal["ok", "note", "FAULT"]
    text: str


def findings(home: Home) -> Iterator[Finding]:
    is_frozen = _daemon_is_frozen(home)
    checks: dict[str, Callable[[Home], str]] = {
        "Data folder": _folder,
        "Word tables": _word_tables,  # Before a daemon starts, and mends them.
        "Extension": _extension,
        "Browser": _browser,
        "Registration": _registration,
        "Native host": _host_not_tried if is_frozen else _host,
        "Daemon": _frozen_daemon if is_frozen else _daemon,
        "Database": _database,
        "Libraries": _libraries,
        "Model": _model,
    }
    for link, check in checks.items():
        try:
            yield Finding(link, "ok", check(home))
        except Note as note:
            yield Finding(link, "note", str(note))
        except (SidelightError, OSError, ImportError) as error:
            yield Finding(link, "FAULT", str(error))


def _daemon_is_frozen(home: Home) -> bool:
    """Asked once, since each check that uses the daemon would wait a minute for it."""
    try:
        running_daemon(home, FROZEN_SECONDS)
    except NoAnswerError:
        return True
    return False


def _host_not_tried(home: Home) -> str:
    raise Note("Not tried, since it would wait for the daemon.")


def _frozen_daemon(home: Home) -> str:
    raise NoAnswerError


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
            f"{home.for_chromium} or {home.for_firefox} is missing or out of date. "
            f"{SET_UP} Then reload the extension."
        )
    return f"{home.for_chromium} and {home.for_firefox}"


def _browser(home: Home) -> str:
    if home.extension_seen.exists():
        return "The extension has reached the host."
    raise Note(
        f"No browser has reached the host yet. Load {home.for_chromium}, or in Firefox {home.for_firefox}. "
        "If that is done, a policy may forbid native messaging: see chrome://policy or about:policies. "
        f"{sandbox_warning() or ''}".strip()
    )


def _registration(home: Home) -> str:
    registration = Registration(home)
    locations = registration.locations()
    missing = [location for location in locations if not registration.is_registered(location)]
    if missing == locations or any(location.is_in_use() for location in missing):
        raise SidelightError(
            f"Not registered with {', '.join(location.name for location in missing)}. {SET_UP}"
        )
    return ", ".join(location.name for location in locations if location not in missing)


def _host(home: Home) -> str:
    if obstacle := guarded_folder(home):
        raise SidelightError(obstacle)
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


def _libraries(home: Home) -> str:
    if not find_spec("Stemmer"):
        raise Note("Without PyStemmer, which has no build for this Python, set-up and rare words are slower.")
    return f"Python {platform.python_version()}, in {sys.prefix}"


def _word_tables(home: Home) -> str:
    from sidelight.text import tables  # Here, so that a numba that will not load is one more finding.

    if damage := tables.check():
        tables.word_tables()
        raise Note(f"{damage}. They were built again.")
    return f"No damage in {cache_folder()}"


def _model(home: Home) -> str:
    if reason := why_it_cannot_run():
        raise Note(f"{reason} {COST}")
    wanted = wanted_models()
    lines = [_try_model(each) for each in wanted]
    if model.MULTILINGUAL not in wanted:
        lines.append(f"{advised('setup --all-languages')} adds one for other languages.")
    return " ".join(lines)


def _try_model(declared: model.Model) -> str:
    try:
        model.Encoder(declared, model_folder()).vector("trial")
    except model.ModelError as error:
        remedy = COST if error.fault == "failed" else cost_and_remedy(declared)
        raise Note(f"{error}. {remedy}") from None
    return f"{declared.name} is used for {purpose(declared)}."
