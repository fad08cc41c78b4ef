"""The daemon's process: take the lock, load, serve, leave."""

import asyncio
import os
import secrets
import socket
import sys
from collections.abc import Callable
from typing import NoReturn

from sidelight.desktop.address_file import AddressFile
from sidelight.desktop.loading import load_libraries
from sidelight.desktop.release import VERSION, build
from sidelight.server.address import LOOPBACK, Address
from sidelight.server.log import log_to
from sidelight.store.home import Home


def run_daemon(home: Home, idle_seconds: float, announce: Callable[[Address], None]) -> NoReturn:
    _keep_to_ourselves()
    listener = socket.create_server((LOOPBACK, 0))
    address = Address(
        port=listener.getsockname()[1],
        token=secrets.token_urlsafe(32),
        pid=os.getpid(),
        version=VERSION,
        build=build(),
        proof=secrets.token_urlsafe(16),
    )
    address_file = AddressFile(home, address, announce)
    log_to(home.log)
    load_libraries()
    from sidelight.server.app import serve

    asyncio.run(serve(home, listener, address, address_file, idle_seconds))
    # All is saved. An ordinary exit would wait for threads, and one may be compiling.
    os._exit(0)


def _keep_to_ourselves() -> None:
    os.umask(0o077)
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # A crash dump would put private searches on disk.
