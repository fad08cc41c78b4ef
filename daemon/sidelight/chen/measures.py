"""How well overlapping clusters agree with known topics, by the two measures of Chen et al. (section III.D).

Both take, for each document, the clusters that it is in and the topics that it has. Documents with no topic
are not judged.
"""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.sparse import csr_array

from sidelight.answer import Cluster
from sidelight.errors import InputError

Sets = Sequence[Collection[Hashable]]

_PAIRS_AT_ONCE = 1_000_000


class Score(NamedTuple):
    precision: float
    recall: float

    @property
    def f(self) -> float:
        return 2 * self.precision * self.recall / (self.precision + self.recall) if self.precision else 0.0


def memberships(clusters: Iterable[Cluster], documents: int) -> list[set[int]]:
    """For each document, the numbers of its clusters."""
    sets = [set[int]() for _ in range(documents)]
    for number, cluster in enumerate(clusters):
        for member in cluster.members:
            sets[member.index].add(number)
    return sets


def bcubed(clusters: Sets, topics: Sets) -> Score:
    """Equations 2 to 6, after Amigó et al. (2009). A document in no cluster is a cluster of its own."""
    clusters, topics = _judged(clusters, topics)
    # Documents with the same clusters and topics score the same, so each kind is worked out once.
    kinds = Counter(
        (frozenset(own or [object()]), frozenset(true)) for own, true in zip(clusters, topics, strict=True)
    )
    found, truth = (_incidence(sets) for sets in zip(*kinds, strict=True))
    counts = np.array(list(kinds.values()), np.float64)
    precision = recall = 0.0
    step = max(1, _PAIRS_AT_ONCE // len(counts))
    for start in range(0, len(counts), step):
        some = slice(start, start + step)
        shared_clusters, shared_topics = (found[some] @ found.T).toarray(), (truth[some] @ truth.T).toarray()
        right = np.minimum(shared_clusters, shared_topics)
        some_precision, some_recall = (
            (right / np.maximum(shared, 1)) @ counts / ((shared > 0) @ counts)
            for shared in (shared_clusters, shared_topics)
        )
        precision += counts[some] @ some_precision
        recall += counts[some] @ some_recall
    return Score(float(precision / len(topics)), float(recall / len(topics)))


def matched(clusters: Sets, topics: Sets) -> Score:
    """F(S,D), equations 7 to 9. Clusters stand for topics one to one, so that most documents agree."""
    clusters, topics = _judged(clusters, topics)
    found, truth = _incidence(clusters), _incidence(topics)
    per_cluster, per_topic = 1 / np.maximum(found.sum(axis=1), 1), 1 / truth.sum(axis=1)
    precisions = (found.T @ (truth * per_cluster[:, None])).toarray() / len(topics)
    recalls = (found.T @ (truth * per_topic[:, None])).toarray() / len(topics)
    # The fractions sum to less than 1, so they only decide between matchings that tie.
    pairs = linear_sum_assignment((found.T @ truth).toarray() + (precisions + recalls) / 3, maximize=True)
    return Score(float(precisions[pairs].sum()), float(recalls[pairs].sum()))


def _judged(clusters: Sets, topics: Sets) -> tuple[Sets, Sets]:
    if not any(topics):
        raise InputError("No result has a topic to be judged by")
    return [own for own, true in zip(clusters, topics, strict=True) if true], [
        true for true in topics if true
    ]


def _incidence(sets: Sets) -> csr_array:
    numbers: dict[Hashable, int] = {}
    rows = [[numbers.setdefault(item, len(numbers)) for item in set(items)] for items in sets]
    columns = np.array([number for row in rows for number in row], np.int64)
    starts = np.cumsum([0, *map(len, rows)])
    return csr_array((np.ones(len(columns)), columns, starts), (len(sets), len(numbers)))
