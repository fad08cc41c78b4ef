"""Groups of concepts as clusters. The paper gives no labels or degrees, so both are ours."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from sidelight.answer import Cluster, Member, Subtopic
from sidelight.chen.keywords import Keywords

LABEL_WORDS = 3


def describe(
    vectors: csr_array, groups: NDArray[np.int64], keywords: Keywords, written: Mapping[str, str]
) -> list[Cluster]:
    """Largest first."""
    extents, intents = list(_rows(vectors)), _intents(vectors, keywords)
    clusters, taken = [], set[str]()
    for group in np.unique(groups):
        concepts = sorted(np.flatnonzero(groups == group), key=lambda concept: -len(extents[concept]))
        reasons: dict[int, set[str]] = {}
        for concept in concepts:
            for document in extents[concept]:
                reasons.setdefault(document, set()).update(intents[concept])
        members = [_member(d, keywords.of[d], reasons[d], written) for d in sorted(reasons)]
        uses = Counter(word for member in members for word in member.terms)
        label = _unused_label([word for word, _ in uses.most_common()], taken)
        subtopics = [_subtopic([written[stem] for stem in intents[c]], extents[c]) for c in concepts]
        clusters.append(Cluster(f"concept-{concepts[0]}", label, members, subtopics))
    return sorted(clusters, key=lambda cluster: -len(cluster.members))


def _member(document: int, own: dict[str, float], reasons: set[str], written: Mapping[str, str]) -> Member:
    """Its degree is the share of its keywords' weight that its reasons have."""
    shared = [stem for stem in own if stem in reasons]
    degree = sum(own[stem] for stem in shared) / sum(own.values())
    return Member(document, round(degree, 4), [written[stem] for stem in shared])


def _intents(vectors: csr_array, keywords: Keywords) -> list[list[str]]:
    """The keywords that all of a concept's documents have."""
    counts = vectors @ keywords.context
    counts.data = counts.data == np.repeat(np.diff(vectors.indptr), np.diff(counts.indptr))
    counts.eliminate_zeros()
    return [[keywords.stems[number] for number in row] for row in _rows(counts)]


def _rows(matrix: csr_array) -> Iterator[list[int]]:
    columns = matrix.indices.tolist()
    return (sorted(columns[start:end]) for start, end in pairwise(matrix.indptr))


def _subtopic(words: list[str], extent: list[int]) -> Subtopic:
    return Subtopic(", ".join(words[:LABEL_WORDS]), words, extent)


def _unused_label(words: list[str], taken: set[str]) -> str:
    """Takes one more word for as long as another cluster has the label."""
    length = LABEL_WORDS
    while (label := ", ".join(words[:length])) in taken and length < len(words):
        length += 1
    taken.add(label)
    return label
