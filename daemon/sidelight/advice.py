"""The commands that messages advise, written so that they run as shown on this machine."""

import json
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
    """Starts with plain `sidelight` if this process's PATH leads to this installation."""
    on_path = shutil.which("sidelight")
    program = "sidelight" if on_path and _is_ours(Path(on_path)) else full_program()
    return f"{program} {arguments}"


def with_full_commands(messages: bytes) -> bytes:
    """Spells out the `sidelight` commands in a messages.json, since a page cannot know the user's PATH."""
    program = full_program().replace("$", "$$")  # In that format, a lone $ starts a placeholder.
    in_json = json.dumps(program)[1:-1]
    return messages.replace(b"`sidelight ", f"`{in_json} ".encode())


def full_program() -> str:
    """How to run this installation, whatever the PATH is."""
    if _is_ours(command_link()):
        return quoted(command_link())
    if script := _installed_script():
        return quoted(Path(script))
    return f"{quoted(Path(sys.executable))} -m sidelight"  # As after `pip install --user`.


def command_link() -> Path:
    """Where scripts/start and pipx link the command."""
    return _home() / ".local/bin/sidelight"


def quoted(path: Path, platform: str = sys.platform) -> str:
    """The path of a program, as the first word of a shell command."""
    if platform == "win32":
        # PowerShell takes a quoted first word for a string. Through cmd, it runs in both shells.
        return f'cmd /c "{path}"' if " " in str(path) else str(path)
    if path.is_relative_to(_home()):
        return f"~/{shlex.quote(str(path.relative_to(_home())))}"
    return shlex.quote(str(path))


def _is_ours(program: Path) -> bool:
    script = _installed_script()
    return script is not None and os.path.realpath(program) == os.path.realpath(script)


def _installed_script() -> str | None:
    return shutil.which("sidelight", path=sysconfig.get_path("scripts"))


def _home() -> Path:
    return Path(os.path.expanduser("~"))  # noqa: PTH111 - Path.home() raises for a user with no home folder.
