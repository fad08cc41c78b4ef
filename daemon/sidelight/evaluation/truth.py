"""What is known about a search, and the neutral way in which the measures compare words."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

Scores = dict[str, float | None]  # By measure. None where it does not apply.

_PREFIX = 5
_FUNCTION_WORDS = {"also", "and", "for", "from", "its", "known", "that", "the", "was", "with"}


class Truth(NamedTuple):
    """Indexes count from 0 in the search's results."""

    topics: Sequence[set[str]]  # By result. One with no topic is not judged.
    descriptions: Mapping[str, str] = {}  # By topic. Without them, a topic's name describes it.
    wanted: Sequence[int] = ()  # Buried results that are worth a click.
    junk: Sequence[int] | None = None  # Spam and strays, or None if nobody looked for them.
    kinds: Sequence[str | None] = ()  # By result.


def prefixes(text: str, most_words: int | None = None) -> set[str]:
    """Words cut to five letters. With Sidelight's own stemmer, the measures would favour Sidelight."""
    words = re.findall(r"\w+", text.replace("İ", "I").casefold())
    long_words = (word for word in words[:most_words] if len(word) >= 3)
    return {word[:_PREFIX] for word in long_words if word not in _FUNCTION_WORDS}


def fraction(count: int, total: int) -> float | None:
    return count / total if total else None
