"""Where Sidelight keeps things."""

import os
import subprocess
import sys
from pathlib import Path

import platformdirs

PACKAGE = Path(__file__).parent


def data_folder() -> Path:
    """The user's own: stored searches and the daemon's address."""
    chosen = os.environ.get("SIDELIGHT_HOME")
    folder = (
        Path(chosen).expanduser().absolute() if chosen else platformdirs.user_data_path("sidelight", False)
    )
    # Where the Microsoft Store's Python has redirected the folder, browsers need its true place.
    return folder.resolve() if sys.platform == "win32" else folder


def make_private_folder(folder: Path) -> None:
    """On Windows, cmd makes it, and it takes the rights of the user's profile.

    A folder that the Microsoft Store's Python makes in AppData is hidden from other programs, and one that an
    administrator makes with mode 700 shuts out the same user's browser.
    """
    if sys.platform == "win32" and not folder.exists():
        variables = os.environ | {"FOLDER": str(folder)}  # So that cmd does not read the name as a command.
        subprocess.run('mkdir "%FOLDER%"', shell=True, env=variables, input=b"", capture_output=True)
    folder.mkdir(mode=0o777 if sys.platform == "win32" else 0o700, parents=True, exist_ok=True)


def cache_folder() -> Path:
    """What can be built again and says nothing about the user: word tables and compiled code."""
    return platformdirs.user_cache_path("sidelight", False)


def extension_source() -> Path:
    """The wheel carries the extension inside the package; a checkout has it at the top."""
    packaged = PACKAGE / "extension"
    return packaged if packaged.is_dir() else PACKAGE.parents[1] / "extension"
