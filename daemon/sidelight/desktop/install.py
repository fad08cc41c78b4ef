"""Set-up, and its undoing."""

from collections.abc import Callable, Sequence
from pathlib import Path

from sidelight.desktop.control import find_daemon, stop_daemon
from sidelight.desktop.extension import copy_extension
from sidelight.desktop.registration import Registration
from sidelight.desktop.release import VERSION, build
from sidelight.errors import SidelightError
from sidelight.folders import cache_folder
from sidelight.store.database_files import remove_all
from sidelight.store.home import Home, remove


def set_up(home: Home, profiles: Sequence[Path], say: Callable[[str], None]) -> None:
    try:
        home.secure()
        copy_extension(home)
        outcomes = Registration(home).register(profiles)
    except OSError as error:
        raise SidelightError(f"Set-up cannot write in {home.path}: {error.strerror}.") from None
    for profile in profiles:
        if trouble := outcomes.get(str(profile.absolute())):
            raise SidelightError(f"Could not register in {profile} ({trouble}).")
    if registered := [name for name, trouble in outcomes.items() if trouble is None]:
        say(f"Registered with {', '.join(registered)}.")
    for name, trouble in outcomes.items():
        if trouble:
            say(f"Could not register with {name} ({trouble}).")

    say("Compiling, and building the word tables. The first time, this takes a few minutes.")
    from sidelight.pipeline import warm_up

    warm_up()
    running = find_daemon(home)
    if running and (running.version, running.build) != (VERSION, build()):
        stop_daemon(home)
        say("Stopped a daemon that ran older code.")


def uninstall(home: Home, purge: bool) -> None:
    """Only what Sidelight made: SIDELIGHT_HOME may be a folder that holds other things."""
    try:
        Registration(home).unregister()  # First, or a browser would start the daemon again.
        stop_daemon(home)
        remove(home.extension, home.extension_seen, home.way_in, home.address, home.lock)
        if purge:
            remove_all(home)
            remove(*home.path.glob(f"{home.log.name}*"))
            remove(home.database_lock, home.preferences, cache_folder())
        if home.path.is_dir() and not any(home.path.iterdir()):
            home.path.rmdir()
    except OSError as error:
        raise SidelightError(f"{error.filename} cannot be removed: {error.strerror}.") from None
