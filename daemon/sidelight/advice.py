"""The commands that messages advise, written so that they run as shown on this machine."""

import os
import shlex
import shutil
import sys
import sysconfig
from pathlib import Path


def advised(arguments: str) -> str:
    """The command in backticks, for use in a sentence."""
    return f"`{command_line(arguments)}`"


def command_line(arguments: str) -> str:
    return f"{program()} {arguments}"


def program() -> str:
    """`sidelight` if the PATH leads to this installation, and otherwise its full path."""
    installed = shutil.which("sidelight", path=sysconfig.get_path("scripts"))
    if installed is None:  # As after `pip install --user` or `--target`.
        return f"{quoted(Path(sys.executable))} -m sidelight"
    on_path = shutil.which("sidelight")
    if on_path and Path(on_path).samefile(installed):
        return "sidelight"
    return quoted(Path(installed))


def quoted(path: Path, platform: str = sys.platform) -> str:
    """The path of a program, as the first word of a shell command."""
    if platform == "win32":
        # PowerShell takes a quoted first word for a string. Through cmd, it runs in both shells.
        return f'cmd /c "{path}"' if " " in str(path) else str(path)
    home = os.path.expanduser("~")  # noqa: PTH111 - Path.home() raises for a user with no home folder.
    if path.is_relative_to(home):
        return f"~/{shlex.quote(str(path.relative_to(home)))}"
    return shlex.quote(str(path))
