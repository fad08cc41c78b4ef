"""Concept vectors into k groups, by Euclidean distance (section III.C)."""

import heapq

import numpy as np
from numpy.typing import NDArray
from scipy.cluster import hierarchy
from scipy.sparse import csr_array

from sidelight.errors import InputError

K_MEANS_ROUNDS = 10
MAX_MEBIBYTES = 350  # HAC on all of Reuters-21578 takes 336.
MERGED_AWAY = 2**30  # A size that puts a cluster further from every other than any real distance.


def merge(vectors: csr_array, method: str, k: int) -> NDArray[np.int64]:
    """A group number for each vector."""
    if vectors.shape[0] <= k:
        return np.arange(vectors.shape[0])
    if method == "uhac":
        return uhac(vectors, k)
    if method == "k-means":
        return _k_means(vectors, k)
    return _hac(vectors, method.removeprefix("hac-"), k)


def uhac(vectors: csr_array, k: int) -> NDArray[np.int64]:
    """Replace the closest pair by its union until k are left.

    A union can lie closer to a third vector than either part did, so SciPy's linkages do not apply. The heap
    holds each cluster's last known distance to its nearest neighbour. For every pair, the entry made later is
    at most their distance, so a cluster whose true nearest beats all entries has found the closest pair.
    """
    count = vectors.shape[0]
    extents = np.split(vectors.indices, vectors.indptr[1:-1])
    sizes = np.append(np.diff(vectors.indptr), MERGED_AWAY).astype(np.int32)  # The last is for the padding.
    holders = _holders(vectors)
    groups = np.arange(count, dtype=np.int32)
    heap = [(0, cluster) for cluster in range(count)]
    for _ in range(count - k):
        while True:
            _, cluster = heapq.heappop(heap)
            if sizes[cluster] == MERGED_AWAY:
                continue
            nearest, squared = _nearest(cluster, sizes, holders[extents[cluster]])
            if squared <= heap[0][0]:
                break
            heapq.heappush(heap, (squared, cluster))
        theirs = holders[extents[nearest]]
        already = (theirs == cluster).any(axis=1, keepdims=True)
        holders[extents[nearest]] = np.where(theirs == nearest, np.where(already, count, cluster), theirs)
        extents[cluster] = np.union1d(extents[cluster], extents[nearest])
        sizes[cluster], sizes[nearest] = len(extents[cluster]), MERGED_AWAY
        groups[groups == nearest] = cluster
        heapq.heappush(heap, (0, cluster))
    return groups.astype(np.int64)


def _nearest(cluster: int, sizes: NDArray[np.int32], holders: NDArray[np.int64]) -> tuple[int, int]:
    """The nearest other cluster, and its squared distance |A| + |B| - 2|A ∩ B|. `holders` has A's rows."""
    squared = sizes + sizes[cluster]
    np.subtract.at(squared, holders.ravel(), np.int32(2))
    squared[cluster] = MERGED_AWAY
    nearest = int(squared.argmin())
    return nearest, int(squared[nearest])


def _holders(vectors: csr_array) -> NDArray[np.int64]:
    """A row for each document: the vectors that hold it, padded with the number of vectors."""
    by_document = vectors.T.tocsr()
    lengths = np.diff(by_document.indptr)
    holders = np.full((len(lengths), lengths.max()), vectors.shape[0])
    holders[np.arange(lengths.max()) < lengths[:, None]] = by_document.indices
    return holders


def _hac(vectors: csr_array, linkage: str, k: int) -> NDArray[np.int64]:
    _require_memory(8 * vectors.shape[0] ** 2)  # Half of the distances, which SciPy copies.
    tree = hierarchy.linkage(_distances(vectors), linkage)
    # Many merges tie in height, so the tree is cut by their order.
    groups = hierarchy.fcluster(tree, k, "maxclust_monocrit", monocrit=np.arange(len(tree), dtype=np.float64))
    return np.asarray(groups, np.int64)


def _distances(vectors: csr_array) -> NDArray[np.float64]:
    """As `pdist` gives them, without making the vectors dense."""
    count, sizes = vectors.shape[0], np.diff(vectors.indptr)
    holders = _holders(vectors)
    squared, start = np.empty(count * (count - 1) // 2), 0
    for first, extent in enumerate(np.split(vectors.indices, vectors.indptr[1:-1])):
        shared = np.bincount(holders[extent].ravel(), minlength=count + 1)[first + 1 : count]
        squared[start : start + len(shared)] = sizes[first] + sizes[first + 1 :] - 2 * shared
        start += len(shared)
    return np.sqrt(squared, out=squared)


def _k_means(vectors: csr_array, k: int) -> NDArray[np.int64]:
    """Lloyd's algorithm, from k of the vectors drawn with a fixed seed. SciPy's needs dense vectors."""
    count = vectors.shape[0]
    _require_memory(8 * k * sum(vectors.shape))  # The centroids and the distances, each with a copy.
    vectors = vectors.astype(np.float32)
    centroids = vectors[np.random.default_rng(0).choice(count, k, replace=False)].toarray()
    for _ in range(K_MEANS_ROUNDS):
        # Squared distances, less each vector's own squared length, which is the same for all centroids.
        groups = ((centroids**2).sum(axis=1) - 2 * vectors @ centroids.T).argmin(axis=1)
        for group in np.unique(groups):  # An emptied cluster keeps its centroid.
            members = vectors[groups == group]
            centroids[group] = members.sum(axis=0) / members.shape[0]
    return np.asarray(groups, np.int64)


def _require_memory(size: int) -> None:
    if size > MAX_MEBIBYTES << 20:
        raise InputError(
            f"This method would need {size >> 20:,} MiB for these results; the limit is {MAX_MEBIBYTES:,}. "
            "`uhac` needs far less."
        )
