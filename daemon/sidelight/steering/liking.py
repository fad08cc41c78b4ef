"""How much each result is like one that a searcher chose, and the features of that score."""

from typing import NamedTuple

import numpy as np

from sidelight.clusters.pages import Pages
from sidelight.clusters.sample import Matrix
from sidelight.clusters.weights import Feature
from sidelight.jit import Flags


class Liking(NamedTuple):
    pages: Pages
    place: int  # Of the chosen result, in the sample.


def similarity(liking: Liking) -> Matrix:
    return np.asarray(liking.pages.space.similarity[liking.place])


def neighbours_similarity(liking: Liking) -> Matrix:
    return liking.pages.space.over_neighbours(similarity(liking))


def similarity_to_its_neighbours(liking: Liking) -> Matrix:
    space = liking.pages.space
    return np.asarray(space.similarity_to(space.neighbours[None, liking.place] > 0)[0])


def density(liking: Liking) -> Matrix:
    """A result in a dense region is similar to many, so its similarity says less."""
    return liking.pages.space.density


def shared_groups(liking: Liking) -> Matrix:
    """The share of the chosen result's candidate groups that have this one too. Good groups count more."""
    candidates, goodness, _ = liking.pages.scored
    weights = goodness * candidates.members[:, liking.place]
    return np.asarray(weights @ candidates.members / (weights.sum() + 0.5))


def same_meaning(liking: Liking) -> Flags:
    meanings = liking.pages.scored.candidates.evidence.meanings.groups
    return np.asarray(meanings[meanings[:, liking.place]].any(axis=0))


def same_kind(liking: Liking) -> Flags:
    kinds = liking.pages.kinds
    return np.array([kind is not None and kind == kinds[liking.place] for kind in kinds])


FEATURES: list[Feature[Liking]] = [
    similarity,
    neighbours_similarity,
    similarity_to_its_neighbours,
    density,
    shared_groups,
    same_meaning,
    same_kind,
]
