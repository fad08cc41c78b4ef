"""Reads what a searcher typed: free words, "exact words", -words to leave out, and sites."""

import re
from typing import NamedTuple

from sidelight.text.segmenter import CUT, segmented
from sidelight.text.tables import word_tables
from sidelight.text.words import WORD, folded, unaccented

QUOTES = '"“”„«»「」'
# A quote that is not closed yet runs to the end, since the text is read while it is being typed.
PART = re.compile(
    rf"(?P<minus>-(?!\d))?(?:[{QUOTES}](?P<quoted>[^{QUOTES}]*)[{QUOTES}]?|(?P<word>[^\s{QUOTES}]+))"
)
HOST = re.compile(r"(?P<operator>site:)?(?:https?://)?(?:www\.)?(?P<host>[\w.-]+)(?:/.*)?")


class Wish(NamedTuple):
    text: str  # The free and the exact words, to rank by.
    exact: list[str]  # As `comparable` gives them.
    excluded: list[str]
    sites: list[str]
    excluded_sites: list[str]


def read_wish(typed: str, hosts: set[str]) -> Wish:
    """A word with a dot is a site if one of the `hosts` is on it. So "node.js" stays a word."""
    words: list[str] = []
    wish = Wish("", [], [], [], [])
    for part in PART.finditer(typed):
        text = part["word"] or part["quoted"]
        if part["word"] and (site := _site_in(text, hosts)):
            (wish.excluded_sites if part["minus"] else wish.sites).append(site)
        elif not comparable(text).strip():
            continue
        elif part["minus"]:
            wish.excluded.append(comparable(text))
        else:
            words.append(text)
            if part["quoted"]:
                wish.exact.append(comparable(text))
    return wish._replace(text=" ".join(words))


def _site_in(word: str, hosts: set[str]) -> str | None:
    if not (match := HOST.fullmatch(word.lower())):
        return None
    site = match["host"].strip(".")
    is_known = "." in match["host"].rstrip(".") and any(is_on(host, site) for host in hosts)
    return site if match["operator"] or is_known else None


def is_on(host: str, site: str) -> bool:
    return f".{host}".endswith(f".{site}")


def comparable(text: str) -> str:
    """Its words without case or accents, each between spaces, so that `in` finds whole words."""
    words = WORD.findall(segmented(text, word_tables()))
    return " ".join(["", *(unaccented(folded(word.replace(CUT, ""))) for word, _ in words), ""])
