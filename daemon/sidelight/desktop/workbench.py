"""Opening the workbench in the user's browser."""

import os
import sys
import webbrowser

from sidelight.desktop.client import ask
from sidelight.server.address import Address


def open_workbench(address: Address) -> None:
    """By its http address: a sandboxed browser cannot read our files, and a file may open in an editor."""
    has_screen = sys.platform in ("darwin", "win32") or any(map(os.getenv, ["DISPLAY", "WAYLAND_DISPLAY"]))
    if has_screen:  # Else `webbrowser` would start a text browser.
        # On Linux, other users can read the browser's command line.
        webbrowser.open(ask(address, "POST", "/v1/codes?user=same")["url"])
