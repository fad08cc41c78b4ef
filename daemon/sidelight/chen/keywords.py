"""Each document's top keywords by TF-IDF (sections III.A and IV)."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

KEYWORDS = 20


class Keywords(NamedTuple):
    """`context` is documents by `stems`. `of` has each document's keywords and weights, heaviest first."""

    context: csr_array
    stems: list[str]
    of: list[dict[str, float]]


def top_keywords(documents: Sequence[Sequence[str]]) -> Keywords:
    """Of two words that weigh the same, the one that comes first in the document wins."""
    holders = Counter(stem for document in documents for stem in set(document))
    idf = {stem: math.log(len(documents) / count) for stem, count in holders.items()}
    keywords = []
    for document in documents:
        weights = [(stem, count * idf[stem]) for stem, count in Counter(document).items() if idf[stem]]
        keywords.append(dict(sorted(weights, key=lambda pair: -pair[1])[:KEYWORDS]))
    stems = sorted(set[str]().union(*keywords))
    numbers = {stem: number for number, stem in enumerate(stems)}
    columns = np.array([numbers[stem] for own in keywords for stem in own], np.int32)
    starts = np.cumsum([0, *map(len, keywords)])
    context = csr_array((np.ones_like(columns), columns, starts), (len(documents), len(stems)))
    return Keywords(context, stems, keywords)
