"""Whether a result belongs under a name. Each feature is by name and result, or broadcasts to that."""

import numpy as np

from sidelight.clusters.evidence import Evidence, mean_over
from sidelight.clusters.sample import Matrix
from sidelight.clusters.weights import Feature
from sidelight.jit import Flags, Floats


def cosine(evidence: Evidence) -> Matrix:
    return evidence.cosine


def says_it(evidence: Evidence) -> Flags:
    return evidence.says


def title_says_it(evidence: Evidence) -> Flags:
    return evidence.in_title


def in_the_concept(evidence: Evidence) -> Flags:
    """The result has the very phrase or topic, so it is in the extent of the name's concept."""
    return evidence.extent


def neighbours_strength(evidence: Evidence) -> Matrix:
    return evidence.space.over_neighbours(evidence.relative_strength)


def neighbours_in_seed(evidence: Evidence) -> Matrix:
    return evidence.space.over_neighbours(evidence.seed.astype(np.float32))


def similarity_to_seed(evidence: Evidence) -> Matrix:
    return evidence.similarity_to_seed


def as_close_as_the_seed(evidence: Evidence) -> Matrix:
    """Its similarity to the seed, over that of the seed's own results."""
    cohesion = np.abs(mean_over(evidence.similarity_to_seed, evidence.seed))
    return np.clip(evidence.similarity_to_seed / (cohesion[:, None] + 0.03), -1, 2)


def as_close_as_its_neighbours(evidence: Evidence) -> Matrix:
    """Its similarity to the seed, over that to its nearest neighbours."""
    return np.clip(evidence.similarity_to_seed / (evidence.space.density + 0.03), -1, 2)


def density(evidence: Evidence) -> Matrix:
    """A result in a dense region is similar to many, so its similarity says less."""
    return evidence.space.density


def seed_size(evidence: Evidence) -> Floats:
    return np.asarray(np.log1p(evidence.seed.sum(axis=1, keepdims=True)))


def seed_in_its_meaning(evidence: Evidence) -> Matrix:
    """The share of the seed that has the same meaning of the query as the result."""
    meanings, seed = evidence.meanings.groups.astype(np.float32), evidence.seed.astype(np.float32)
    return np.asarray(seed @ meanings.T / (seed.sum(axis=1, keepdims=True) + 1) @ meanings)


def seed_in_its_distinct_meaning(evidence: Evidence) -> Matrix:
    return seed_in_its_meaning(evidence) * evidence.meanings.distinctness


FEATURES: list[Feature[Evidence]] = [
    cosine,
    says_it,
    title_says_it,
    in_the_concept,
    neighbours_strength,
    neighbours_in_seed,
    similarity_to_seed,
    as_close_as_the_seed,
    as_close_as_its_neighbours,
    density,
    seed_size,
    seed_in_its_meaning,
    seed_in_its_distinct_meaning,
]
