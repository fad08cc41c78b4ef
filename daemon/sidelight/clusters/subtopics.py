"""The concepts that lie in a group, each under a phrase of its intent."""

from typing import NamedTuple

import numpy as np

from sidelight.clusters import limits, parameters
from sidelight.clusters.concepts import Concepts
from sidelight.clusters.grouping import Group
from sidelight.clusters.sample import Sample
from sidelight.jit import Longs


class Subtopic(NamedTuple):
    phrase: int
    extent: Longs  # The group's results that have the phrase.


def subtopics_of(sample: Sample, concepts: Concepts, group: Group) -> list[Subtopic]:
    """The label's own concept comes first. Each next one adds the most results, and repeats no word."""
    wording, (part,) = concepts.wording, group.degrees[sample.rows].nonzero()
    uses = concepts.uses[:, part]
    worth = wording.quality * uses.sum(axis=1) / np.maximum(concepts.uses.sum(axis=1), 1)
    # What only stands in the middle of sentences is no subject of theirs.
    is_subject = (wording.titles > 1) | wording.is_name
    worth *= (worth >= parameters.GOOD_NAME) & is_subject & (concepts.site_counts(sample, part) > 1)
    chosen, unseen = [group.label.phrase], np.ones(len(part), np.float32)
    while len(chosen) <= limits.MOST_SUBTOPICS:
        worth *= ~(np.isin(wording.terms, list(wording.subject(chosen[-1]))) & wording.tells).any(axis=1)
        fresh = uses @ unseen
        gains = worth * np.sqrt(fresh) * (fresh > 1)
        if not gains.any():
            break
        chosen.append(int(gains.argmax()))
        unseen[uses[chosen[-1]]] /= 2
    is_inside = group.degrees[wording.row] > 0
    return [
        Subtopic(phrase, np.unique(wording.row[is_inside & (wording.phrase == phrase)])) for phrase in chosen
    ]
