"""A request's body and parameters as checked values, or an error that names the field."""

import asyncio
import json
import re
from contextlib import suppress

import msgspec
from aiohttp import web

from sidelight.errors import InputError
from sidelight.search import Shape, checked, in_plain_words

# Parsing makes an object for each value, and no other thread runs meanwhile. Real bodies have a separator in
# 25 bytes or more, so counting these bounds time and memory before any is spent.
SEPARATORS = b",[{\n"
BYTES_PER_VALUE = 16
SMALL_BODY = 2**18

# Engines cut snippets by UTF-16 units, which can leave a lone surrogate. It becomes U+FFFD, as on the page.
_HIGH, _LOW = rb"\\u[dD][89abAB][\da-fA-F]{2}", rb"\\u[dD][c-fC-F][\da-fA-F]{2}"
_ANY_HALF = re.compile(rb"\\u[dD][89a-fA-F]")
_LONE_HALF = re.compile(b"%b(?!%b)|%b(?<!%b%b)" % (_HIGH, _LOW, _LOW, _HIGH, _LOW))


class TooManyValuesError(InputError):
    pass


async def body(request: web.Request) -> bytes:
    limit = request.client_max_size
    # aiohttp alone would take in the whole limit before refusing.
    if (request.content_length or 0) <= limit:
        with suppress(web.HTTPRequestEntityTooLarge):
            data, most = await request.read(), limit // BYTES_PER_VALUE
            if sum(map(data.count, SEPARATORS)) > most:
                raise TooManyValuesError(f"The body is over the limit of {most:,} values and lines.")
            return data
    raise web.HTTPRequestEntityTooLarge(limit, text=f"The body is over the limit of {limit:,} bytes.")


async def body_as(request: web.Request, shape: type[Shape]) -> Shape:
    data = await body(request)
    if len(data) <= SMALL_BODY:
        return checked(parsed(data), shape)
    return await asyncio.to_thread(lambda: checked(parsed(data), shape))


def parsed(data: bytes) -> object:
    """Parses JSON leniently, as for files: Python writes NaN for a missing rank, which is not strict JSON."""
    if _ANY_HALF.search(data):
        # With escaped backslashes written the long way, every backslash that is left begins an escape.
        data = _LONE_HALF.sub("\ufffd".encode(), data.replace(rb"\\", rb"\u005c"))
    try:
        return json.loads(data.decode("utf-8-sig"), strict=False)
    except (ValueError, RecursionError) as error:
        raise InputError(f"The body is not JSON in UTF-8: {error}") from None


def parameters_as(request: web.Request, shape: type[Shape]) -> Shape:
    try:
        return msgspec.convert(
            {name: value for name, value in request.query.items() if value}, shape, strict=False
        )
    except msgspec.ValidationError as error:
        raise InputError(f"In the address: {in_plain_words(error)}") from None
