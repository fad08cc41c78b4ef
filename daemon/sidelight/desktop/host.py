"""The native messaging host: it tells the extension where the daemon is, for as long as that holds."""

import os
import sys
import threading
from contextlib import suppress
from urllib.parse import urlencode

import msgspec

from sidelight.desktop.client import ask, workbench_url
from sidelight.desktop.control import ensure_daemon, release_daemon, running_daemon
from sidelight.desktop.extension import refresh_extension
from sidelight.desktop.framing import read_frame, write_frame
from sidelight.desktop.release import VERSION, series
from sidelight.errors import SidelightError
from sidelight.server.address import Address
from sidelight.store.home import Home


class Connect(msgspec.Struct, tag="connect"):
    version: str
    profile: str | None = None  # Its private searches are dropped when the browser closes the port.


class Workbench(msgspec.Struct, tag="workbench"):
    pass


class DropPrivate(msgspec.Struct, tag="dropPrivate"):
    profile: str


class Host:
    def __init__(self, home: Home) -> None:
        self._home = home
        self._address: Address | None = None
        self._profile: str | None = None
        self._replying = threading.Lock()

    def run(self) -> None:
        while (frame := read_frame(sys.stdin.buffer)) is not None:
            with self._replying, suppress(BrokenPipeError):
                write_frame(sys.stdout.buffer, self._reply(frame))
        if self._address and self._profile:
            with suppress(SidelightError):
                self._drop_private(self._profile)
        if self._address:
            release_daemon(self._home, self._address)

    def _reply(self, frame: bytes) -> dict[str, object]:
        try:
            message = msgspec.json.decode(frame, type=Connect | Workbench | DropPrivate)
            if isinstance(message, Connect):
                return self._connect(message)
            if isinstance(message, Workbench):
                return {"url": workbench_url(self._daemon())}
            self._drop_private(message.profile)
            return {}
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            return {
                "error": f"The extension sent what Sidelight {VERSION} does not know ({error}). Update both."
            }
        except (SidelightError, OSError) as error:
            return {"error": str(error)}

    def _connect(self, message: Connect) -> dict[str, object]:
        with suppress(OSError, SidelightError):
            self._home.secure()
            self._home.extension_seen.touch(mode=0o600)
            refresh_extension(self._home)
        if series(message.version) != series(VERSION):
            behind = series(message.version) < series(VERSION)
            fix = (
                "Reload the extension on the browser's extensions page. If this message stays, load it from "
                f"{self._home.for_chromium}, or in Firefox from {self._home.for_firefox}"
                if behind
                else "Upgrade Sidelight"
            )
            raise SidelightError(
                f"The extension is version {message.version} and Sidelight is {VERSION}. {fix}."
            )
        self._profile = message.profile
        address = self._daemon()
        return {"port": address.port, "token": address.token, "version": VERSION}

    def _drop_private(self, profile: str) -> None:
        """A daemon that does not run holds nothing, so none is started."""
        if address := self._address or running_daemon(self._home):
            ask(address, "DELETE", f"/v1/private?{urlencode({'scope_prefix': profile})}")

    def _daemon(self) -> Address:
        if self._address is None:
            self._address = ensure_daemon(self._home)
            threading.Thread(target=self._leave_with, args=[self._address], daemon=True).start()
        return self._address

    def _leave_with(self, address: Address) -> None:
        """The extension drops port and token when the host ends, so none reach whoever gets the port next."""
        with suppress(SidelightError):
            ask(address, "GET", "/v1/watch", timeout=None)
        with self._replying:
            os._exit(0)


if __name__ == "__main__":
    Host(Home()).run()
