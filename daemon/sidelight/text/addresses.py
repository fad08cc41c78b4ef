"""A result's host, site and path."""

import re
from functools import cache
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from publicsuffixlist import PublicSuffixList

from sidelight.text.fields import composed

FILE_ENDING = re.compile(r"(?:\b(?:index|default))?\.[a-zA-Z]\w{0,4}$")
LANGUAGE_FOLDER = re.compile(r"/\w\w?(?:[-_]\w\w)?(?=/)")  # As in "/it/" or "/en-gb/", which are not words.
# Word boundaries in a path, camel case included. "iPhone" and "McCain" are one word each.
WORD_GAP = re.compile(r"[-_.]|(?<!\+)\+(?!\+)|(?<=[a-zA-Z]{2}[a-z])(?=[A-Z])|(?<=[A-Z]{3})(?=[A-Z][a-z])")


class Address(NamedTuple):
    host: str = ""
    site: str | None = None  # The registrable domain.
    path: str = ""  # Empty where only a host is known.
    path_words: str = ""

    @property
    def is_home(self) -> bool:
        return bool(self.path) and not self.path_words.strip("/ ")


suffix_list = cache(PublicSuffixList)


def read_address(written: str) -> Address:
    written = written.strip()
    has_scheme = "//" in written.partition(".")[0]
    try:
        parts = urlsplit(written if has_scheme else f"//{written}")
        host = (parts.hostname or "").rstrip(".")
    except ValueError:
        return Address()
    if not host or " " in host or not (has_scheme or "." in host):
        return Address()
    path = composed(unquote(parts.path)).partition("?")[0].partition(";")[0]
    words = " ".join(WORD_GAP.sub(" ", LANGUAGE_FOLDER.sub("", FILE_ENDING.sub("", path))).split())
    if ":" in host:
        return Address(host, f"[{host}]", path, words)
    return Address(
        host, host if host[-1].isdigit() else suffix_list().privatesuffix(host) or host, path, words
    )
