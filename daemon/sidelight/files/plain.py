"""Plain text: out of a file's bytes, compared, and onto a terminal."""

import json
import re

from sidelight.entities import ENTITY, unescaped
from sidelight.errors import InputError

# Terminal escapes, and the overrides that would reorder the rest of a line. Tabs and line ends are not here.
CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def decode_text(data: bytes, name: str) -> str:
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"{printable(name)}: line {line} is not UTF-8 text. Save the file as UTF-8 "
            "(in a spreadsheet, as “CSV UTF-8”)."
        ) from None


def printable(text: str) -> str:
    """One line that a terminal shows and does not obey."""
    return " ".join(CONTROLS.sub(" ", text).split())


def as_meant(text: str) -> str:
    """Files often keep a page's HTML escapes. A bare &, < or > shows that a text was never escaped."""
    return text if re.search("[&<>]", ENTITY.sub("", text)) else unescaped(text)


def counted(count: int, noun: str) -> str:
    return f"{count or 'no'} {noun}{'' if count == 1 else 's'}"
