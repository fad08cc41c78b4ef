"""The concepts that lie in a group, each under a phrase of its intent."""

import numpy as np

from sidelight.clusters import limits
from sidelight.clusters.wording import READS_WELL, Wording
from sidelight.jit import Flags, Longs


def subtopics_of(wording: Wording, part: Longs, label_terms: frozenset[int]) -> list[int]:
    """For the results at those places. Each next phrase adds the most results, and repeats no word."""
    extents = wording.extents[:, part]
    worth = wording.quality * extents.sum(axis=1) / np.maximum(wording.extents.sum(axis=1), 1)
    # What only stands in the middle of sentences is no subject of theirs.
    is_subject = (wording.title_counts > 1) | wording.is_proper_name
    worth *= (worth >= READS_WELL) & is_subject & (wording.site_counts(part) > 1)
    worth *= ~_shares_a_word(wording, label_terms)
    chosen: list[int] = []
    novelty = np.ones(len(part), np.float32)
    while len(chosen) < limits.MOST_SUBTOPICS:
        new_results = extents @ novelty
        gains = worth * np.sqrt(new_results) * (new_results > 1)
        if not gains.any():
            break
        best = int(gains.argmax())
        chosen.append(best)
        novelty[extents[best]] /= 2
        worth *= ~_shares_a_word(wording, wording.subject(best))
    return chosen


def _shares_a_word(wording: Wording, terms: frozenset[int]) -> Flags:
    return np.asarray((np.isin(wording.terms, list(terms)) & wording.is_telling).any(axis=1))
