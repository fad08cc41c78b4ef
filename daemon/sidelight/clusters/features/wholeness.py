"""Whether a group is one whole subject: not a part of one, nor several. Each feature is by candidate."""

import numpy as np

from sidelight.clusters.candidates import Candidates
from sidelight.clusters.evidence import mean_over
from sidelight.clusters.features.groups import median_belonging, size, words_shared_with_others
from sidelight.clusters.sample import Matrix
from sidelight.clusters.weights import Feature
from sidelight.jit import Floats


def closedness(candidates: Candidates) -> Matrix:
    """The share of its members' neighbours that a group holds. A part of a larger subject has little."""
    members = candidates.members
    return mean_over(candidates.evidence.space.over_neighbours(members.astype(np.float32)), members)


def share_of_the_list(candidates: Candidates) -> Floats:
    return np.asarray(candidates.members.mean(axis=1))


def share_left_out(candidates: Candidates) -> Matrix:
    """Of the results that belong under its name."""
    belonging = candidates.belonging[candidates.name]
    return np.asarray((belonging * ~candidates.members).sum(axis=1) / (belonging.sum(axis=1) + 0.1))


def query_is_ambiguous(candidates: Candidates) -> Floats:
    return np.full(len(candidates.name), candidates.evidence.meanings.distinctness)


def is_a_distinct_meaning(candidates: Candidates) -> Floats:
    """Its Dice coefficient with the nearest meaning of the query, where those are far apart."""
    meanings = candidates.evidence.meanings.groups.astype(np.float32)
    dice = 2 * (candidates.members @ meanings.T) / (candidates.sizes[:, None] + meanings.sum(axis=1))
    return np.asarray(dice.max(axis=1, initial=0) * query_is_ambiguous(candidates))


FEATURES: list[Feature[Candidates]] = [
    closedness,
    words_shared_with_others,
    median_belonging,
    size,
    share_of_the_list,
    share_left_out,
    query_is_ambiguous,
    is_a_distinct_meaning,
]
