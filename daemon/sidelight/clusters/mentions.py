"""The people, firms, places and products that several results mention."""

import numpy as np

from sidelight.answer import Mention
from sidelight.clusters import limits
from sidelight.clusters.concepts import Concepts
from sidelight.clusters.sample import Sample
from sidelight.clusters.wording import READS_WELL


def names_in(sample: Sample, concepts: Concepts) -> list[Mention]:
    """The commonest first. A form of a listed name follows only if it adds to its end: "iPhone 16"."""
    wording = concepts.wording
    is_whole_name = wording.is_proper_name & (wording.quality >= READS_WELL)
    worth = wording.extents.sum(axis=1) * wording.quality * is_whole_name
    is_taken = np.zeros(len(sample.analysis.tokens.term), bool)
    names: list[Mention] = []
    for phrase in np.argsort(-worth, kind="stable")[: min(np.count_nonzero(worth), 3 * limits.MOST_MENTIONS)]:
        uses, label = wording.phrase == phrase, wording.written(phrase)
        lasts, rows = wording.end[uses] - 1, np.unique(wording.row[uses])
        is_new = is_taken[lasts].mean() < 0.5
        if is_new and len(set(sample.site[rows])) > 1 and len(label) > 1 and not label.islower():
            is_taken[wording.start[uses]] = is_taken[lasts] = True
            names.append(Mention(label, len(rows), np.flatnonzero(np.isin(sample.original, rows)).tolist()))
    return sorted(names[: limits.MOST_MENTIONS], key=lambda name: -name.count)
