"""Plain text: as a file meant it, and onto a terminal."""

import re

from sidelight.entities import ENTITY, unescaped

# Terminal escapes, and the overrides that would reorder the rest of a line. Tabs and line ends are not here.
CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """One line that a terminal shows and does not obey."""
    return " ".join(CONTROLS.sub(" ", text).split())


def as_meant(text: str) -> str:
    """Files often keep a page's HTML escapes. A bare &, < or > shows that a text was never escaped."""
    return text if re.search("[&<>]", ENTITY.sub("", text)) else unescaped(text)


def counted(count: int, noun: str) -> str:
    return f"{count or 'no'} {noun}{'' if count == 1 else 's'}"
