"""Overlapping clusters of whole documents, as published in

    Chen, Lu, Lin and Cheng (2016), "Document overlapping clustering using formal concept analysis".

Importing this loads much of SciPy, so the pipeline does it only when one of these methods is asked for.
"""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from sidelight.answer import Cluster
from sidelight.chen.describing import describe
from sidelight.chen.keywords import top_keywords
from sidelight.chen.levels import concept_vectors, level_for
from sidelight.chen.merging import merge

MOST_CLUSTERS_UNASKED = 12


def chen_clusters(
    stems: Sequence[Sequence[str]],
    written: Mapping[str, str],
    method: str,
    k: int | None = None,
    granularity: int = 0,
) -> list[Cluster]:
    """At most k clusters, largest first. `granularity` counts only where k is left to be chosen.

    `stems` has each document's content words in order, and `written` gives the word to show for a stem.
    """
    keywords = top_keywords(stems)
    if np.bincount(keywords.context.indices).max(initial=0) < 2:
        return []
    k = k or _usual_k(len(stems), granularity)
    vectors = concept_vectors(level_for(keywords.context, k), len(stems))
    return describe(vectors, merge(vectors, method, k), keywords, written)


def _usual_k(documents: int, granularity: int) -> int:
    """The rule of thumb √(n / 2), held to a list that a person would read."""
    return max(2, round(min(math.sqrt(documents / 2), MOST_CLUSTERS_UNASKED) * math.sqrt(2) ** granularity))
