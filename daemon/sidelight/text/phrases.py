"""The words and phrases that results use: the attributes of the formal context."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sidelight.jit import Longs
from sidelight.text.tables import DATE, LINK, MAY_BE_ACRONYM, NUMBER, QUERY, STOP, WEB
from sidelight.text.tokens import Tokens
from sidelight.text.words import POWERS

LONGEST_PHRASE = 5
MOST_OWN_WORDS = 3  # Beside the query's and the empty ones.
EMPTY = STOP | DATE | WEB  # Words that say nothing of a subject.


class Uses(NamedTuple):
    """Each place where a phrase stands, in reading order. Phrases are numbered by first appearance."""

    phrase: Longs
    start: Longs  # Its first token.
    length: Longs
    first: Longs  # By phrase: its first use.


def find_phrases(tokens: Tokens) -> Uses:
    """A phrase adds to the query. It cuts neither punctuation nor the query, and has no empty word at an end.

    Forms of one word are the same, so "Hotels in Paris" is "hotel in Paris".
    """
    kind, count = tokens.kind, len(tokens.kind)
    windows = np.minimum(np.arange(count)[:, None] + np.arange(LONGEST_PHRASE), count)

    def ahead(column: NDArray[Any]) -> NDArray[Any]:
        return np.asarray(np.append(column, np.zeros(1, column.dtype))[windows])

    is_asked = (kind & QUERY > 0) & (kind & (DATE | NUMBER) != DATE | NUMBER)  # A year dates a label.
    may_bound = (kind & EMPTY == 0) | (
        is_asked & (tokens.capitalised | (kind & (STOP | MAY_BE_ACRONYM) != STOP))
    )
    goes_on_query = is_asked & np.roll(is_asked, 1) & tokens.joined
    unbroken = ahead(
        tokens.joined
        & (kind & (STOP | LINK | QUERY | MAY_BE_ACRONYM) != STOP)
        & (is_asked | (kind & DATE == 0))
    )
    unbroken[:, 0] = may_bound & ~goes_on_query
    own_words = ahead(kind & (EMPTY | QUERY) == 0).cumsum(axis=1, dtype=np.int8)
    valid = np.logical_and.accumulate(unbroken, axis=1) & ahead(may_bound & ~np.roll(goes_on_query, -1))
    valid &= (own_words > 0) & (own_words <= MOST_OWN_WORDS)
    valid[:, 0] &= kind & NUMBER == 0
    start, extra = valid.nonzero()
    key = (ahead(tokens.term.astype(np.uint64) + 1) * POWERS[:LONGEST_PHRASE]).cumsum(axis=1)[valid]
    _, first, phrase = np.unique(key, return_index=True, return_inverse=True)
    return Uses(first.argsort().argsort()[phrase], start, extra + 1, np.sort(first))
