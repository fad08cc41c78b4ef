"""The few concepts that together cover the list.

A set of groups is a matrix of flags, with a row for each group and a column for each result.
"""

import numpy as np

from sidelight.clusters import parameters
from sidelight.clusters.sample import Matrix
from sidelight.clusters.similarity import fit
from sidelight.jit import Flags, Longs


def groups_of(home: Longs) -> Flags:
    """From each result's group number, or -1."""
    return np.asarray(home == np.unique(home[home >= 0])[:, None])


def choose(extents: Flags, similarity: Matrix) -> Flags:
    """Takes, again and again, the concept that most improves how well its results are placed.

    Each result stays with the chosen concept that it fits best. One that fits none stands alone.
    """
    fits = fit(similarity, extents) * extents
    best = np.full(len(similarity), parameters.BELONGING, np.float32)
    home = len(extents) + np.arange(len(similarity))
    concepts = np.arange(len(extents))
    while len(concepts):
        gains = np.maximum(fits - best, 0).sum(axis=1)
        if gains.max() < parameters.BELONGING:
            break
        chosen = fits[gains.argmax()]
        home[chosen > best], best = concepts[gains.argmax()], np.maximum(best, chosen)
        # Gains only fall, so a concept that is not worth taking now never will be.
        fits, concepts = fits[gains >= parameters.BELONGING], concepts[gains >= parameters.BELONGING]
    return groups_of(home)
