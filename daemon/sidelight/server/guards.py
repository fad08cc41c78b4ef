"""Middleware for every request: Host, Origin and token checks, errors as JSON, and security headers."""

import logging
from typing import Any

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from sidelight.advice import advised
from sidelight.errors import InputError, SidelightError
from sidelight.server.access import Access
from sidelight.server.address import LOOPBACK
from sidelight.server.lifetime import Lifetime
from sidelight.server.reading import TooManyValuesError
from sidelight.store.history import UnknownSearchError

# Firefox gives each install an origin of its own, so the token is what tells our extension from others.
EXTENSION_ORIGINS = ("chrome-extension://", "moz-extension://")
OPEN_ROUTE = "open."  # The start of the name of a route that needs no token.
HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}

log = logging.getLogger(__name__)


def json_response(value: Any, status: int = 200) -> web.Response:
    return web.Response(body=msgspec.json.encode(value), status=status, content_type="application/json")


def refusal(status: int, message: object, **more: object) -> web.Response:
    return json_response({"error": " ".join(str(message).split())} | more, status)


def guard(port: int, access: Access, lifetime: Lifetime) -> Middleware:
    host = f"{LOOPBACK}:{port}"

    @web.middleware
    async def middleware(request: web.Request, handler: Handler) -> web.StreamResponse:
        # Blocks DNS rebinding: a site whose name resolves to loopback sends that name as its Host.
        if request.headers.get("Host") != host:
            return refusal(403, f"The Host header must be {host}.")
        origin = request.headers.get("Origin")
        if origin not in (None, f"http://{host}") and not str(origin).startswith(EXTENSION_ORIGINS):
            return refusal(403, "Requests with a web page's Origin are refused.")
        if (request.match_info.route.name or "").startswith(OPEN_ROUTE):
            return await handler(request)
        if not access.allows(request.headers.get("Authorization", "")):
            response = refusal(401, "Send `Authorization: Bearer TOKEN`, with the token from daemon.json.")
            response.headers["WWW-Authenticate"] = "Bearer"
            return response
        if request.match_info.route.name == "watch":
            return await handler(request)
        with lifetime.in_use():
            return await handler(request)

    return middleware


@web.middleware
async def errors_as_one_line(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except web.HTTPRequestEntityTooLarge as error:
        return refusal(error.status, error.text, too_large=True)
    except TooManyValuesError as error:
        return refusal(400, error, too_large=True)
    except web.HTTPError as error:
        return refusal(error.status, error.text)
    except (web.RequestPayloadError, ConnectionError):
        return refusal(400, "The body broke off, or is not in the encoding that its headers name.")
    except UnknownSearchError as error:
        return refusal(404, error, forgotten=error.forgotten)
    except InputError as error:
        return refusal(400, error)
    except SidelightError as error:
        return refusal(503, error)
    except MemoryError:
        return refusal(503, "There is not enough free memory for this request. Try fewer results.")
    except Exception:
        log.exception("A request failed")
        return refusal(500, f"Sidelight failed on this request. Run {advised('doctor')}.")


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(HEADERS)
    response.headers.pop("Server", None)
