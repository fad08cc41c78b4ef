"""Checks which user owns the client's end of a loopback connection."""

import os
import sys
from pathlib import Path

SOCKETS = Path("/proc/net/tcp")


def is_own_user(peer_port: int, own_port: int) -> bool:
    """Checked only on Linux. Windows and macOS do not show one user's command lines to another."""
    if sys.platform != "linux":
        return True
    ends = [f":{peer_port:04X}", f":{own_port:04X}"]
    rows = [line.split() for line in SOCKETS.read_text().splitlines()[1:]]
    # A socket that its program has closed is listed with no inode, and as root's.
    owners = {int(row[7]) for row in rows if [row[1][-5:], row[2][-5:]] == ends and row[9] != "0"}
    return owners == {os.getuid()}
