"""The query of a search that names none: up to three words that most of its results share."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from sidelight.jit import Flags
from sidelight.search import Result
from sidelight.text.analysis import analyse
from sidelight.text.tables import DATE, NUMBER, STOP, VAGUE, WEB
from sidelight.text.tokens import TITLE, Tokens

MOST_WORDS = 3
FEWEST_RESULTS = 5
_SAMPLE, _OPENING = 60, 400  # Results, and characters of each title and snippet.
# A query's other words are in at least this share of the results that have its commonest word.
_COMPANION_SHARE = 0.75
# Engines favour titles that have the query's words, so a word in fewer of them is a snippet's formula.
_TITLE_SHARE = 0.15
_PHRASE_RARITY = 10  # A phrase must account for one in so many uses of its words.
# A run of so many words that a third of the results repeat is boilerplate.
_BOILERPLATE_LENGTH = 5
# As in "Abstract: …" and "Read time: …".
_LEAD_IN = re.compile(r"(?:^|(?<=[.!?] ))\w{1,20}(?: \w{1,20})?[:：]")

Terms = tuple[int, ...]


def inferred_query(results: Sequence[Result]) -> str:
    """In lower case, or "" if the results share no such words."""
    if len(results) < FEWEST_RESULTS:
        return ""
    sample = [_opening(result) for result in results[:_SAMPLE]]
    tokens = analyse(sample, "").tokens
    usable = ~_is_boilerplate(tokens, len(sample))
    shared = _shared_terms(tokens, usable & (tokens.kind & (STOP | DATE | WEB) == 0), sample)
    if not shared or len(shared) > MOST_WORDS:
        return ""
    return _lower(_as_written(tokens, usable, shared))


def _lower(text: str) -> str:
    return text.replace("İ", "i").lower()  # Python would keep the dot as a second character.


def _opening(result: Result) -> Result:
    """Without its address, whose words are no part of the text, but with the site that it names."""
    snippet = _LEAD_IN.sub("", (result.snippet or "")[:_OPENING])
    site = "/".join((result.url or result.site or "").split("/")[:3])
    return Result(title=(result.title or "")[:_OPENING], snippet=snippet, url=site and f"{site}/a")


def _is_boilerplate(tokens: Tokens, result_count: int) -> Flags:
    terms, rows, fields = tokens.term.tolist(), tokens.row.tolist(), tokens.field.tolist()
    runs = {}
    for last in range(_BOILERPLATE_LENGTH - 1, len(terms)):
        first = last - _BOILERPLATE_LENGTH + 1
        if (rows[first], fields[first]) == (rows[last], fields[last]):
            runs[first] = tuple(terms[first : last + 1])
    frequencies = _result_counts((run, rows[first]) for first, run in runs.items())
    flags = np.zeros(len(terms), bool)
    for first, run in runs.items():
        if frequencies[run] >= max(3, result_count / 3):
            flags[first : first + _BOILERPLATE_LENGTH] = True
    return flags


def _result_counts(occurrences: Iterable[tuple[Terms, int]]) -> Counter[Terms]:
    """From (terms, result) pairs: how many results have each."""
    return Counter(terms for terms, _ in dict.fromkeys(occurrences))


def _shared_terms(tokens: Tokens, is_content: Flags, sample: list[Result]) -> list[int]:
    """The terms that over half of the results have, if they are about as common as the commonest."""

    def frequencies(chosen: Flags) -> Counter[Terms]:
        return _result_counts(
            zip(zip(tokens.term[chosen].tolist()), tokens.row[chosen].tolist(), strict=True)
        )

    anywhere, in_titles = frequencies(is_content), frequencies(is_content & (tokens.field == TITLE))
    fewest_titles = _TITLE_SHARE * sum(bool(result.title) for result in sample)
    counts = {terms[0]: count for terms, count in anywhere.items() if in_titles[terms] >= fewest_titles}
    most = max(counts.values(), default=0)
    if 2 * most <= len(sample):
        return []
    shared = [term for term, count in counts.items() if count >= _COMPANION_SHARE * most]
    is_specific = np.isin(tokens.term, shared) & (tokens.kind & (VAGUE | NUMBER) == 0)
    return shared if is_specific.any() else []


def _as_written(tokens: Tokens, usable: Flags, shared: list[int]) -> str:
    """The commonest phrase that has all the terms, such as "bank of america", or else the terms in turn."""
    terms = tokens.term.tolist()
    starts = np.flatnonzero(np.isin(tokens.term, shared) & usable).tolist()
    phrases: Counter[str] = Counter()
    for start in starts:
        for length in range(len(shared), MOST_WORDS + 1):
            window = terms[start : start + length]
            is_unbroken = len(window) == length and tokens.joined[start + 1 : start + length].all()
            if is_unbroken and set(shared) <= set(window) and window[-1] in shared:
                phrases[_lower(tokens.written(start, length))] += 1
                break
    for phrase, count in phrases.most_common(1):
        if count * _PHRASE_RARITY >= len(starts) / len(shared) and len(phrase.split()) <= MOST_WORDS:
            return phrase
    return " ".join(tokens.written(next(at for at in starts if terms[at] == term)) for term in shared)
