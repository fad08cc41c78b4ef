"""From concepts to larger groups: a few that cover the list, merged as in Chen et al. (2016).

A set of groups is a matrix of flags, with a row for each group and a column for each result.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from sidelight.clusters.similarity import Space
from sidelight.jit import Flags, Longs

LEAST_SIMILARITY = 0.035  # That counts: for a member to its group, and as a concept's gain.


class Merge(NamedTuple):
    similarity: float
    members: Flags  # Of the new group.


def covering(space: Space, extents: Flags) -> Flags:
    """Greedy facility location: each next concept is the one that most improves its results' placement.

    Each result stays with the chosen concept that it is most similar to. One that fits none stands alone.
    """
    extents = extents[extents.sum(axis=1) > 1]
    fits = space.similarity_to(extents) * extents
    best = np.full(len(space.part), LEAST_SIMILARITY, np.float32)
    home = len(extents) + np.arange(len(space.part))
    concepts = np.arange(len(extents))
    while len(concepts):
        gains = np.maximum(fits - best, 0).sum(axis=1)
        if gains.max() < LEAST_SIMILARITY:
            break
        chosen = gains.argmax()
        home[fits[chosen] > best] = concepts[chosen]
        best = np.maximum(best, fits[chosen])
        # Gains only fall, so a concept that is not worth taking now never will be.
        is_open = gains >= LEAST_SIMILARITY
        fits, concepts = fits[is_open], concepts[is_open]
    return groups_of(home)


def merges(space: Space, groups: Flags) -> Iterator[Merge]:
    """Average linkage: joins the two groups of highest mean similarity, until one is left."""
    members = groups.astype(np.float32)
    sums, sizes = members @ space.similarity @ members.T, members.sum(axis=1)
    merged = groups.copy()
    is_open = ~np.eye(len(groups), dtype=bool)
    for _ in range(len(groups) - 1):
        means = np.where(is_open, sums / np.outer(sizes, sizes), -1)
        kept, gone = divmod(int(means.argmax()), len(groups))
        sums[kept] += sums[gone]
        sums[:, kept] += sums[:, gone]
        sizes[kept] += sizes[gone]
        merged[kept] |= merged[gone]
        is_open[gone] = is_open[:, gone] = False
        yield Merge(float(means[kept, gone]), merged[kept].copy())


def groups_of(home: Longs) -> Flags:
    """From each result's group number, or -1."""
    return np.asarray(home == np.unique(home[home >= 0])[:, None])
