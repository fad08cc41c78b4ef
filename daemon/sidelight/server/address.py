"""The contents of daemon.json: how to reach the running daemon."""

import msgspec

LOOPBACK = "127.0.0.1"


class Address(msgspec.Struct, frozen=True):
    port: int
    token: str
    pid: int
    version: str
    build: int  # When the code that it runs last changed.
    proof: str  # /v1/status returns it, which tells the daemon from another program on a stale port.

    def url(self) -> str:
        return f"http://{LOOPBACK}:{self.port}"
