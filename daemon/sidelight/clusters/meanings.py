"""The meanings of the query: merged concepts, and how far apart they are."""

from typing import NamedTuple

import numpy as np

from sidelight.clusters.merging import LEAST_SIMILARITY, covering, groups_of, merges
from sidelight.clusters.sample import Sample
from sidelight.clusters.similarity import Space
from sidelight.jit import Flags, Floats
from sidelight.text.tables import QUERY, STOP

MERGING = 0.07  # Groups merge down to this mean similarity.
AMBIGUOUS = 0.14  # The kinship under which the groups are different meanings.
APART = 0.11  # That under which they are kept whole even if the query is no name.
NAME_SHARE = 0.85  # Several words are one name if this share of the results have them in a row.
SIZE_BIAS = 0.2  # A large group is looser than a small one, so affinity grows with this power of its size.
USUAL_SIZE = 8


class Meanings(NamedTuple):
    groups: Flags  # Disjoint, and the largest first.
    kinship: float  # Word similarity across the groups, over that within them. Meanings share hardly a word.
    query_is_a_name: bool  # A description, such as "cheap flights to Rome", has one subject.

    @property
    def are_distinct(self) -> bool:
        return self.kinship < (AMBIGUOUS if self.query_is_a_name else APART)

    @property
    def distinctness(self) -> float:
        """From 0 for sides of one subject to 1 for groups that share no word."""
        return max(0.0, 1 - self.kinship / (2 * AMBIGUOUS))


def meanings_of(space: Space, extents: Flags) -> Meanings:
    cover = covering(space, extents)
    home = cover.argmax(axis=0)
    for merge in merges(space, cover):
        if merge.similarity < MERGING:
            break
        home[merge.members] = home[merge.members].min()
    groups = _largest_first(groups_of(home))
    if len(groups):  # Each result then moves to the group that it is closest to.
        affinity = space.similarity_to(groups) * size_bias(groups)
        home = np.where(affinity.max(axis=0) >= LEAST_SIMILARITY, affinity.argmax(axis=0), -1)
        groups = _largest_first(groups_of(home))
    return Meanings(groups, _kinship(space, groups), _query_is_a_name(space.sample))


def size_bias(groups: Flags) -> Floats:
    return np.asarray((groups.sum(axis=1, keepdims=True) / USUAL_SIZE) ** SIZE_BIAS)


def _kinship(space: Space, groups: Flags) -> float:
    members = groups.astype(np.float32)
    sums = members @ space.word_similarity @ members.T
    if len(members) < 2 or not sums.trace():
        return np.inf
    sizes = members.sum(axis=1)
    across = (sums.sum() - sums.trace()) / (sizes.sum() ** 2 - (sizes**2).sum())
    within = sums.trace() / (sizes * (sizes - 1)).sum()
    return float(across / within)


def _query_is_a_name(sample: Sample) -> bool:
    tokens, length = sample.analysis.tokens, len(sample.analysis.vocabulary.query)
    if length < 2:
        return length == 1
    is_word = tokens.kind & STOP == 0
    row, is_asked = tokens.row[is_word], tokens.kind[is_word] & QUERY > 0
    is_whole_query = np.convolve(is_asked, np.ones(length), "same")[: len(row)] == length
    return len(np.unique(row[is_whole_query])) >= NAME_SHARE * len(sample.ranks)


def _largest_first(groups: Flags) -> Flags:
    """Those of two results or more."""
    sizes = groups.sum(axis=1)
    return groups[np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes > 1)]]
