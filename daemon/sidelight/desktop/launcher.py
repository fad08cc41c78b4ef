"""The script that a browser runs as the host. It sets what the browser's environment may lack."""

import os
import shlex
import sys
from pathlib import Path

from sidelight.store.home import Home

# They decide where set-up left the compiled code, the word tables and the sentence model.
PASSED_ON = ("XDG_CACHE_HOME", "NUMBA_CACHE_DIR", "SIDELIGHT_MODEL")
ARGUMENTS = "-P -m sidelight.desktop.host"


def launcher_path(home: Home, platform: str) -> Path:
    return home.host / ("sidelight-host.bat" if platform == "win32" else "sidelight-host")


def launcher_script(home: Home, platform: str) -> bytes:
    variables = {name: os.environ[name] for name in PASSED_ON if os.environ.get(name)}
    if variables.get("SIDELIGHT_MODEL", "none").lower() != "none":
        variables["SIDELIGHT_MODEL"] = str(Path(variables["SIDELIGHT_MODEL"]).expanduser().absolute())
    variables["SIDELIGHT_HOME"] = str(home.path)
    return _batch_file(variables) if platform == "win32" else _shell_script(variables)


def _shell_script(variables: dict[str, str]) -> bytes:
    exports = [f"export {name}={shlex.quote(value)}" for name, value in variables.items()]
    return os.fsencode(
        "\n".join(["#!/bin/sh", *exports, f"exec {shlex.quote(sys.executable)} {ARGUMENTS}", ""])
    )


def _batch_file(variables: dict[str, str]) -> bytes:
    lines = [
        "@echo off",
        # cmd reads each line in the current code page. Without its own input, chcp would swallow the
        # browser's first message.
        "chcp 65001 >nul <nul",
        "cd \\",  # Chromium starts the host in this file's folder, which then could not be removed.
        *(f'set "{name}={value}"' for name, value in variables.items()),
        f'"{sys.executable}" {ARGUMENTS} & exit /b',  # The file may have changed or gone by then.
        "",
    ]
    return "\r\n".join(lines).replace("%", "%%").encode()  # cmd expands % even between quotes.
