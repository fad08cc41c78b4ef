"""Concepts that say the same, or share a meaning, merged by average linkage, as in Chen et al. (2016)."""

import numpy as np

from sidelight.clusters.choosing import groups_of
from sidelight.clusters.sample import Matrix
from sidelight.jit import Flags


def merge(groups: Flags, similarity: Matrix, threshold: float, largest: float) -> Flags:
    """Joins the two groups of highest mean similarity, down to `threshold`. None grows past `largest`."""
    members = groups.astype(np.float32)
    sums, sizes = members @ similarity @ members.T, members.sum(axis=1)
    home = np.where(groups.any(axis=0), np.arange(len(groups)) @ groups, -1)
    is_open = ~np.eye(len(groups), dtype=bool)
    while is_open.any():
        closeness = np.where(is_open & (sizes[:, None] + sizes <= largest), sums / np.outer(sizes, sizes), -1)
        kept, gone = np.unravel_index(closeness.argmax(), closeness.shape)
        if closeness[kept, gone] < threshold:
            break
        sums[kept] += sums[gone]
        sums[:, kept] += sums[:, gone]
        sizes[kept] += sizes[gone]
        home[home == gone] = kept
        is_open[gone] = is_open[:, gone] = False
    return groups_of(home)
