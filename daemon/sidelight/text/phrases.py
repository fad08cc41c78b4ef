"""The words and phrases that occur in the results: the attributes of the formal context."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sidelight.jit import Longs
from sidelight.text.tables import DATE, LINK, MAY_BE_ACRONYM, NUMBER, QUERY, STOP, WEB
from sidelight.text.tokens import Tokens
from sidelight.text.words import POWERS

LONGEST_PHRASE = 5
MOST_CONTENT_WORDS = 3  # In one phrase, not counting the query's.
NON_CONTENT = STOP | DATE | WEB


class Occurrences(NamedTuple):
    """Every occurrence of a phrase, in reading order. Phrases are numbered by first appearance."""

    phrase: Longs
    start: Longs  # Its first token.
    length: Longs
    first: Longs  # By phrase: its first occurrence.


def find_phrases(tokens: Tokens) -> Occurrences:
    """The n-grams that could be labels, single words included.

    A phrase has a content word that is not the query's. It spans no punctuation, splits no run of query
    words, and neither starts nor ends with a non-content word. Phrases are compared by stems, so "Hotels in
    Paris" is "hotel in Paris".
    """
    kind, count = tokens.kind, len(tokens.kind)
    windows = np.minimum(np.arange(count)[:, None] + np.arange(LONGEST_PHRASE), count)

    def windowed(column: NDArray[Any]) -> NDArray[Any]:
        """Row i holds the values of tokens i, i + 1 and so on, with zeros past the last token."""
        return np.asarray(np.append(column, np.zeros(1, column.dtype))[windows])

    is_year = kind & (DATE | NUMBER) == DATE | NUMBER
    is_query = (kind & QUERY > 0) & ~is_year  # Even the query's year is kept out of labels.
    is_plain_stop_word = kind & (STOP | MAY_BE_ACRONYM) == STOP
    may_be_at_edge = (kind & NON_CONTENT == 0) | (is_query & (tokens.capitalised | ~is_plain_stop_word))
    continues_query = is_query & np.roll(is_query, 1) & tokens.joined
    may_start = may_be_at_edge & ~continues_query
    may_end = may_be_at_edge & ~np.roll(continues_query, -1)
    breaks_phrase = (kind & (STOP | LINK | QUERY | MAY_BE_ACRONYM) == STOP) | (~is_query & (kind & DATE > 0))

    # valid[i, j] says whether tokens i to i + j are a phrase.
    may_extend = windowed(tokens.joined & ~breaks_phrase)
    may_extend[:, 0] = may_start
    valid = np.logical_and.accumulate(may_extend, axis=1) & windowed(may_end)
    content_words = windowed(kind & (NON_CONTENT | QUERY) == 0).cumsum(axis=1, dtype=np.int8)
    valid &= (content_words > 0) & (content_words <= MOST_CONTENT_WORDS)
    valid[:, 0] &= kind & NUMBER == 0

    start, last_offset = valid.nonzero()
    hashes = (windowed(tokens.term.astype(np.uint64) + 1) * POWERS[:LONGEST_PHRASE]).cumsum(axis=1)[valid]
    _, first, by_hash = np.unique(hashes, return_index=True, return_inverse=True)
    by_appearance = first.argsort().argsort()[by_hash]
    return Occurrences(by_appearance, start, last_offset + 1, np.sort(first))
