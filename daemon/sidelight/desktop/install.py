"""Set-up, and its undoing."""

import shutil
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from sidelight.advice import advised, command_link
from sidelight.desktop.browsers import BROWSERS, sandbox_warning
from sidelight.desktop.control import find_daemon, stop_daemon
from sidelight.desktop.extension import copy_extension, remove_extension
from sidelight.desktop.registration import Registration
from sidelight.desktop.release import VERSION, build
from sidelight.errors import SidelightError
from sidelight.folders import PACKAGE, cache_folder
from sidelight.store.database_files import remove_all
from sidelight.store.home import Home, remove, retry_if_locked


def connect_browsers(home: Home, profiles: Sequence[Path], say: Callable[[str], None]) -> str | None:
    """Returns what keeps the user's browser from Sidelight, if anything does."""
    try:
        home.secure()
        copy_extension(home)
        outcomes = Registration(home).register(profiles)
    except OSError as error:
        raise SidelightError(f"Set-up cannot write in {home.path}: {error.strerror}.") from None
    troubles = {location: trouble for location, trouble in outcomes.items() if trouble}
    for location, trouble in troubles.items():
        if location.name in [str(profile.absolute()) for profile in profiles]:
            raise SidelightError(f"Could not register in {location.name} ({trouble}).")
        say(f"Could not register with {location.name} ({trouble}).")
    if len(troubles) == len(outcomes):
        return f"No browser can find Sidelight. Mend the causes above, then run {advised('setup')}."
    say(f"Registered with {', '.join(location.name for location in outcomes if location not in troubles)}.")
    if failed := ", ".join(location.name for location in troubles if location.is_in_use()):
        return f"{failed} cannot find Sidelight. Mend the cause above, then run {advised('setup')}."
    if profiles or home.extension_seen.exists() or any(browser.has_run() for browser in BROWSERS):
        return guarded_folder(home)
    return sandbox_warning() or guarded_folder(home)


def guarded_folder(home: Home, platform: str = sys.platform) -> str | None:
    """macOS does not let a browser's host into these folders."""
    for name in ("Desktop", "Documents", "Downloads") if platform == "darwin" else ():
        for part in (Path(sys.prefix), PACKAGE, home.path):
            if part.is_relative_to(Path.home() / name):
                return f"macOS lets no browser start what is in {name}, as {part} is. Install elsewhere."
    return None


def stop_older_daemon(home: Home, new_model: bool) -> bool:
    running = find_daemon(home)
    outdated = running is not None and (new_model or (running.version, running.build) != (VERSION, build()))
    return outdated and stop_daemon(home)


def uninstall(home: Home, purge: bool) -> None:
    """Only what Sidelight made: SIDELIGHT_HOME may be a folder that holds other things."""
    try:
        Registration(home).unregister()  # First, or a browser would start the daemon again.
        stop_daemon(home)
        remove_extension(home)
        remove(home.extension_seen, home.address, home.lock)
        if purge:
            remove_all(home)
            remove(home.log, home.log.with_name(f"{home.log.name}.1"))
            remove(home.database_lock, home.preferences, cache_folder())
            if command_link().resolve().is_relative_to(home.program.resolve()):
                remove(command_link())
            shutil.rmtree(home.program, ignore_errors=True)  # Windows keeps the part that is running.
        for folder in (home.host, home.path):  # Windows kept the first until the browser's host had left.
            with suppress(OSError):  # It holds more.
                retry_if_locked(folder.rmdir)
    except OSError as error:
        raise SidelightError(f"{error.filename} cannot be removed: {error.strerror}.") from None
