from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster import hierarchy, vq
from scipy.sparse import csr_array, eye_array

from sidelight import InputError
from sidelight.chen.merging import K_MEANS_ROUNDS, merge

METHODS = ["uhac", "hac-single", "hac-average", "hac-complete", "k-means"]
extent_lists = st.lists(st.frozensets(st.integers(0, 11), min_size=1), min_size=2, max_size=10, unique=True)


def dense(extents):
    return np.array([[document in extent for document in range(12)] for extent in extents], np.int32)


def partition(groups):
    return {frozenset(np.flatnonzero(groups == group).tolist()) for group in groups}


def merged(extents, method, k):
    return partition(merge(csr_array(dense(extents)), method, k))


@given(extent_lists)
def test_each_step_of_uhac_joins_a_closest_pair_of_unions(extents):
    def distance(pair):
        first, second = (frozenset().union(*(extents[concept] for concept in group)) for group in pair)
        return len(first ^ second)

    for k in range(1, len(extents)):
        before, after = merged(extents, "uhac", k + 1), merged(extents, "uhac", k)
        assert len(after) == k
        assert distance(before - after) == min(map(distance, combinations(before, 2)))


@pytest.mark.parametrize("linkage", ["single", "average", "complete"])
@given(extents=extent_lists, k=st.integers(1, 9))
def test_hac_is_scipys_on_the_dense_vectors_cut_to_exactly_k(linkage, extents, k):
    groups = {concept: frozenset([concept]) for concept in range(len(extents))}
    merges = hierarchy.linkage(dense(extents).astype(float), linkage)[: max(0, len(extents) - k), :2]
    for number, (first, second) in enumerate(merges.astype(int), len(extents)):
        groups[number] = groups.pop(first) | groups.pop(second)
    assert merged(extents, f"hac-{linkage}", k) == set(groups.values())


@pytest.mark.parametrize("method", METHODS)
def test_every_method_parts_two_plain_families(method):
    extents = [{0, 1, 2, 3}, {6, 7, 8, 9}, {0, 1, 2}, {6, 7, 8}, {0, 1, 2, 3, 4}, {6, 7, 8, 9, 10}]
    assert merged(extents, method, 2) == {frozenset({0, 2, 4}), frozenset({1, 3, 5})}


def test_k_means_is_scipys_on_the_dense_vectors():
    vectors = (np.random.default_rng(1).random((200, 30)) < 0.3).astype(np.float32)
    starts = vectors[np.random.default_rng(0).choice(200, 4, replace=False)]
    _, expected = vq.kmeans2(vectors, starts, K_MEANS_ROUNDS, minit="matrix")
    assert merge(csr_array(vectors), "k-means", 4).tolist() == expected.tolist()


def test_k_means_needs_no_dense_matrix():
    assert len(set(merge(eye_array(20_000, format="csr"), "k-means", 2))) == 2


@pytest.mark.parametrize(("method", "count", "k"), [("hac-average", 7_000, 2), ("k-means", 30_000, 1_000)])
def test_what_would_not_fit_in_memory_is_refused(method, count, k):
    with pytest.raises(InputError, match="the limit is 350"):
        merge(eye_array(count, format="csr"), method, k)
