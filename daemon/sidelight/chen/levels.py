"""The levels of a concept lattice (section III.B): the shortest distances from its top."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from sidelight.errors import InputError

Extent = NDArray[np.int32]

MAX_CONCEPTS = 30_000
MAX_MEMBERS = 1_000_000
_PARTS_AT_ONCE = 2_000


def levels(context: csr_array) -> Iterator[list[Extent]]:
    """The extents of levels 1, 2 ... of a context of documents by keywords. Empty extents do not count."""
    level, seen = [np.arange(context.shape[0], dtype=np.int32)], set[bytes]()
    while level := list(_level_below(context, level, seen)):
        yield level


def level_for(context: csr_array, k: int) -> list[Extent]:
    """The first level with at least k concepts or, where none has as many, the widest."""
    widest: list[Extent] = []
    for level in levels(context):
        widest = max(widest, level, key=len)
        if len(level) >= k:
            break
    return widest


def concept_vectors(extents: Sequence[Extent], documents: int) -> csr_array:
    """The matrix M of equation 1: concepts by documents."""
    starts = np.cumsum([0, *map(len, extents)])
    return csr_array(
        (np.ones(starts[-1], np.int32), np.concatenate(extents), starts), (len(extents), documents)
    )


def _level_below(context: csr_array, level: list[Extent], seen: set[bytes]) -> Iterator[Extent]:
    concepts = members = 0
    for upper in level:
        for extent in _lower_neighbours(context, upper):
            if extent.tobytes() not in seen:
                seen.add(extent.tobytes())
                concepts, members = concepts + 1, members + len(extent)
                yield extent
        if concepts > MAX_CONCEPTS or members > MAX_MEMBERS:
            raise InputError(
                f"The lattice level for this k has more than {MAX_CONCEPTS:,} concepts or {MAX_MEMBERS:,} "
                "members. Ask for a smaller k, or give fewer results."
            )


def _lower_neighbours(context: csr_array, extent: Extent) -> Iterator[Extent]:
    """The largest of the parts of `extent` that have one more keyword."""
    rows = context[extent]
    counts = np.bincount(rows.indices, minlength=context.shape[1])
    splitting = np.flatnonzero((counts > 0) & (counts < len(extent)))
    by_document = rows[:, splitting]
    parts, sizes = by_document.T.tocsr(), counts[splitting]
    for start in range(0, len(sizes), _PARTS_AT_ONCE):
        block, block_sizes = parts[start : start + _PARTS_AT_ONCE], sizes[start : start + _PARTS_AT_ONCE]
        shared = (block @ by_document).tocoo()
        inside_larger = (shared.data == block_sizes[shared.row]) & (shared.data < sizes[shared.col])
        for part in np.setdiff1d(np.arange(len(block_sizes)), shared.row[inside_larger]):
            yield np.sort(extent[block.indices[block.indptr[part] : block.indptr[part + 1]]])
