"""Talking to a running daemon."""

import http.client
from contextlib import closing
from typing import Any

import msgspec

from sidelight.advice import advised
from sidelight.errors import SidelightError
from sidelight.server.address import LOOPBACK, Address

PATIENCE_SECONDS = 60.0


class NoAnswerError(SidelightError):
    def __init__(self) -> None:
        super().__init__(f"The Sidelight app does not answer. Run {advised('stop')}, then try again.")


def ask(
    address: Address, method: str, path: str, body: object = None, timeout: float | None = PATIENCE_SECONDS
) -> Any:
    """Through http.client, which unlike urllib never hands a request to a proxy."""
    try:
        with closing(http.client.HTTPConnection(LOOPBACK, address.port, timeout=timeout)) as connection:
            data = None if body is None else msgspec.json.encode(body)
            connection.request(method, path, data, {"Authorization": f"Bearer {address.token}"})
            response = connection.getresponse()
            reply = msgspec.json.decode(response.read(), type=dict[str, Any])
    except (OSError, ValueError, http.client.HTTPException, msgspec.DecodeError):
        raise NoAnswerError from None
    if response.status != http.HTTPStatus.OK:
        raise SidelightError(reply.get("error", response.reason))
    return reply


def workbench_url(address: Address) -> str:
    """Good for one visit."""
    return str(ask(address, "POST", "/v1/codes")["url"])
