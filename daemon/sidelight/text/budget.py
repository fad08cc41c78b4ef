"""How much of a large search's text is analysed, so that its time and memory stay bounded."""

import numpy as np
import regex

from sidelight.text.words import UNSPACED

LONGEST_FIELD = 2_000  # Characters. It bounds the concept search's memory.
CHARACTERS_PER_FIELD = 3_000_000  # Of all the titles, of all the bodies, and of all the paths.
# Of all fields together. Analysis costs by the token, and a character can be a token or a tenth of one.
MOST_TOKENS = 600_000
MOST_TOKENS_OF_WHOLE_TEXTS = 1_500_000  # Enough for all of Reuters-21578.

# Segmenting costs about as much for each character as the rest of the analysis does for each word.
_TOKEN = regex.compile(rf"[{UNSPACED}]|[\w--[{UNSPACED}]]++", regex.VERSION1)


def within_budget(texts: list[str], result_count: int, whole: bool) -> list[str]:
    """The beginning of each text. With `whole`, texts are cut only if there are too many tokens in all."""
    if not whole:
        longest = min(LONGEST_FIELD, CHARACTERS_PER_FIELD // max(result_count, 1))
        texts = [text[:longest] for text in texts]
    most_tokens = MOST_TOKENS_OF_WHOLE_TEXTS if whole else MOST_TOKENS
    lengths = [len(text) for text in texts]
    if sum(lengths) <= most_tokens:
        return texts
    tokens = sum(len(_TOKEN.findall(text)) for text in texts)
    if tokens <= most_tokens:
        return texts
    longest = _longest_allowed(lengths, sum(lengths) * most_tokens // tokens)
    return [text[:longest] for text in texts]


def _longest_allowed(lengths: list[int], total: int) -> int:
    """The largest cap on the lengths that keeps their sum within `total`."""
    longer_than = len(lengths) - np.bincount(lengths).cumsum()
    sum_by_cap = longer_than.cumsum()  # For caps of 1, 2, 3 and so on.
    return int(sum_by_cap.searchsorted(total, "right"))
