"""Plain text: as a file meant it, and onto a terminal."""

import re

from sidelight.entities import ENTITY, unescaped

# Terminal escapes, and the overrides that would reorder the rest of a line. Tabs and line ends are not here.
CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")

# The first attribute needs its "=", or "a<b holds when n>3" would hold a tag.
_ATTRIBUTES = r"(?:\s{1,9}[\w:-]{1,40} ?=[^<>]{0,300}|\s{0,9}/?)>"
_INLINE_NAMES = r"(?:a|b|i|u|em|strong|mark|span|font|su[bp]|jats:(?:italic|bold|sc|su[bp]))"
_BLOCK_NAMES = r"(?:p|br|div|h[1-6]|[uo]l|li|jats:[\w-]{1,30})"
_INLINE_TAG = re.compile(rf"(?i)</?{_INLINE_NAMES}{_ATTRIBUTES}")
_BLOCK_TAGS = re.compile(rf"(?i) ?(?:</?{_BLOCK_NAMES}{_ATTRIBUTES}\s*+)++")
# A closing tag, a tag that touches the next word, or a line break that touches the one before.
_SIGN_OF_MARKUP = re.compile(
    rf"(?i)</(?:{_INLINE_NAMES}|{_BLOCK_NAMES})>|<(?:{_INLINE_NAMES}|{_BLOCK_NAMES}){_ATTRIBUTES}\w"
    r"|\S<br ?/?>|<br ?/>"
)


def printable(text: str) -> str:
    """One line that a terminal shows and does not obey."""
    return " ".join(CONTROLS.sub(" ", text).split())


def as_meant(text: str) -> str:
    """Files often keep a page's HTML escapes. A bare &, < or > shows that a text was never escaped."""
    return text if re.search("[&<>]", ENTITY.sub("", text)) else unescaped(text)


def without_tags(text: str) -> str:
    """Drops highlight and paragraph tags, unless the text only talks about them: "use the <b> tag"."""
    if "<" not in text or not _SIGN_OF_MARKUP.search(text):
        return text
    return _BLOCK_TAGS.sub(" ", _INLINE_TAG.sub("", text)).strip()


def counted(count: int, noun: str) -> str:
    return f"{count or 'no'} {noun}{'' if count == 1 else 's'}"
