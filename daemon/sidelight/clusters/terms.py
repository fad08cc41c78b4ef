"""Which results have which terms, and the words that explain why a result is where it is."""

import numpy as np

from sidelight.clusters import limits
from sidelight.clusters.sample import Sample
from sidelight.jit import Flags, Floats, Longs


def telling_words(sample: Sample, rows: Longs, weights: Floats) -> list[list[str]]:
    """For each of the `rows`, its heaviest words by those weights of terms, as it spells them."""
    words, tokens = sample.words, sample.analysis.tokens
    (entries,) = (
        sample.entries_of(rows) & (weights[words.term] > 0) & (tokens.kind[words.token] == 0)
    ).nonzero()
    entries = entries[np.lexsort((-weights[words.term[entries]], words.row[entries]))]
    row = words.row[entries]
    entries = entries[np.arange(len(row)) - row.searchsorted(row) < limits.MOST_TERMS]
    found: dict[int, list[str]] = {each: [] for each in rows.tolist()}
    for each, word in zip(words.row[entries].tolist(), tokens.words(words.token[entries]), strict=True):
        found[each].append(word)
    return list(found.values())


def group_weights(sample: Sample, rows: Longs) -> Floats:
    """By term: high for a rare word that many of those results have, and few others."""
    words = sample.words
    inside = np.bincount(words.term, sample.entries_of(rows), len(sample.idf))
    return sample.idf * (inside - 1) * inside / np.maximum(np.bincount(words.term, minlength=len(inside)), 1)


def having_all(sample: Sample, term_sets: list[frozenset[int]]) -> tuple[Flags, Flags]:
    """By set of terms and result of the sample: whether it has them all, and whether its title has."""
    words = sample.words
    terms = np.array(sorted(frozenset().union(*term_sets)), np.int64)
    needs = np.zeros((len(term_sets), len(terms)), np.float32)
    for needed, own in zip(needs, term_sets, strict=True):
        needed[terms.searchsorted(list(own))] = 1
    is_relevant = np.isin(words.term, terms) & (sample.place[words.row] >= 0)

    def having(entries: Flags) -> Flags:
        has = np.zeros((len(terms), len(sample.rows)), np.float32)
        has[terms.searchsorted(words.term[entries]), sample.place[words.row[entries]]] = 1
        return np.asarray(needs @ has == needs.sum(axis=1, keepdims=True))

    return having(is_relevant), having(is_relevant & words.in_title)


def terms_of_results(sample: Sample, rows: list[int]) -> Flags:
    """By term: whether one of those results has it."""
    return np.bincount(sample.words.term, sample.entries_of(rows), len(sample.idf)) > 0
