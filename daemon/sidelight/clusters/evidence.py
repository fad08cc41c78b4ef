"""What speaks for putting each result under each name. The member score's features read it."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sidelight.clusters.meanings import Meanings
from sidelight.clusters.names import Names
from sidelight.clusters.sample import Matrix
from sidelight.clusters.similarity import Space
from sidelight.jit import Flags

# Added to the cosine for having the name's words, and for having them in the title.
WORDS_BONUS, TITLE_BONUS = 0.15, 0.1
SEED_STRENGTH = 0.58


class Evidence:
    """Matrices are by name, and by result of the space."""

    def __init__(self, space: Space, names: Names, meanings: Meanings) -> None:
        self.space, self.names, self.meanings = space, names, meanings
        self.extent = names.extent[:, space.part]
        self.says = names.says[:, space.part]
        self.in_title = names.in_title[:, space.part]
        self.directions = space.sample.embedding.directions_of(names.vectors)
        self.cosine: Matrix = self.directions @ space.vectors.T
        self.strength = strength_of(self.cosine, self.says, self.in_title)

        # Against the name's second strongest result, since one alone may be chance.
        peak = np.maximum(np.partition(self.strength, -2, axis=1)[:, -2, None], 0.01)
        self.relative_strength: Matrix = np.clip(self.strength / peak, -0.5, 1.5)
        self.seed: Flags = self.relative_strength >= SEED_STRENGTH  # Each name's strongest results.
        self.similarity_to_seed = space.similarity_to(self.seed)


def strength_of(cosine: Matrix, says: Flags, in_title: Flags) -> Matrix:
    return np.asarray(cosine + WORDS_BONUS * says + TITLE_BONUS * in_title, np.float32)


def mean_over(values: NDArray[Any], groups: Flags) -> Matrix:
    """By row: the mean of the values of the group's members."""
    return np.asarray((values * groups).sum(axis=1) / np.maximum(groups.sum(axis=1), 1), np.float32)
