"""Candidate groups: each name with the results that belong under it, and merged concepts with their names."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sidelight.clusters.evidence import Evidence, mean_over
from sidelight.clusters.features import members as member_features
from sidelight.clusters.merging import covering, merges
from sidelight.clusters.sample import Matrix
from sidelight.clusters.weights import Score
from sidelight.jit import Flags, Longs

BELONGS = 0.45  # The least probability of a member.
NAMES_TRIED = 4  # For each merged group.
LEAST_SAID = 0.34  # Of the members, that must have a phrase's words. With fewer, half of the labels misled.
LARGEST_SHARE = 0.55  # A larger part of the list only restates the query, unless it is a distinct meaning.


@dataclass(frozen=True)
class Candidates:
    evidence: Evidence
    belonging: Matrix  # By name and result: the probability that the result belongs under the name.
    name: Longs  # By candidate.
    members: Flags  # By candidate and result.
    is_meaning: Flags  # By candidate.

    @cached_property
    def sizes(self) -> Longs:
        return np.asarray(self.members.sum(axis=1))


def candidates_of(evidence: Evidence, extents: Flags, member_score: Score) -> Candidates:
    """`extents` are those of the Top-N concepts."""
    belonging = member_score.probability(member_features.FEATURES, evidence)
    meanings = evidence.meanings.groups
    merged = np.concatenate([meanings, _merged_concepts(evidence, extents)])
    best_names = _best_names(evidence, belonging, merged)
    tried = best_names.shape[1]

    name = np.concatenate([best_names.ravel(), np.arange(len(belonging))])
    members = np.concatenate([merged.repeat(tried, axis=0), belonging >= BELONGS])
    is_meaning = np.arange(len(name)) < len(meanings) * tried
    is_said = evidence.names.is_topic[name] | (mean_over(evidence.says[name], members) > LEAST_SAID)
    is_narrow = (members.mean(axis=1) <= LARGEST_SHARE) | (is_meaning & evidence.meanings.are_distinct)
    kept = is_said & is_narrow & (members.sum(axis=1) > 1)
    return Candidates(evidence, belonging, name[kept], members[kept], is_meaning[kept])


def _merged_concepts(evidence: Evidence, extents: Flags) -> Flags:
    """The concepts that cover the list, and every group on the way to merging them all."""
    cover = covering(evidence.space, extents)
    groups = np.vstack([cover, *(merge.members for merge in merges(evidence.space, cover))])
    return np.asarray(groups[(groups.sum(axis=1) > 2) & (groups.mean(axis=1) <= LARGEST_SHARE)])


def _best_names(evidence: Evidence, belonging: Matrix, groups: Flags) -> Longs:
    """For each group, the names whose own results it has, and for which its members have most evidence."""
    members = groups.astype(np.float32)
    sizes = members.sum(axis=1, keepdims=True)
    dice = 2 * members @ belonging.T / (sizes + belonging.sum(axis=1))
    mean_strength = members @ evidence.strength.T / sizes
    return np.argsort(-(dice + mean_strength), axis=1, kind="stable")[:, :NAMES_TRIED]
