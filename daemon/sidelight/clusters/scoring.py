"""A list's candidate groups, with their fitted scores."""

from typing import NamedTuple

from sidelight.clusters.candidates import Candidates, candidates_of
from sidelight.clusters.concepts import Concepts
from sidelight.clusters.evidence import Evidence
from sidelight.clusters.features import groups, wholeness
from sidelight.clusters.meanings import meanings_of
from sidelight.clusters.names import Names
from sidelight.clusters.sample import Matrix, Sample
from sidelight.clusters.similarity import Space
from sidelight.clusters.weights import Weights
from sidelight.jit import Longs


class Scored(NamedTuple):
    candidates: Candidates
    goodness: Matrix  # By candidate: the probability that a reader would call it good.
    wholeness: Matrix  # That it is one whole subject.


def evidence_of(sample: Sample, part: Longs, concepts: Concepts, names: Names) -> Evidence:
    """For the results at those places of the sample."""
    blends = sample.embedding.blends
    meanings = meanings_of(Space(sample, part, blends.meanings), concepts.extents[:, part])
    return Evidence(Space(sample, part, blends.aspects), names, meanings)


def scored_candidates(evidence: Evidence, concepts: Concepts, weights: Weights) -> Scored:
    candidates = candidates_of(evidence, concepts.extents[:, evidence.space.part], weights.member)
    return Scored(
        candidates,
        goodness=weights.group.probability(groups.FEATURES, candidates),
        wholeness=weights.whole.probability(wholeness.FEATURES, candidates),
    )
