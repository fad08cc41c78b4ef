"""Rows of Python values, or a matrix of flags, as compressed sparse rows of attribute numbers."""

from array import array
from collections import defaultdict
from collections.abc import Hashable, Iterable
from itertools import count
from typing import Any

import numpy as np

from sidelight.errors import InputError
from sidelight.jit import Ints, Longs


def number_attributes(rows: Iterable[Iterable[Hashable]]) -> tuple[Longs, Ints, list[Any]]:
    """The rows' starts, their attributes' numbers, and each number's name.

    Numbers go by first appearance, so that they stay the same when rows are added.
    """
    if hasattr(rows, "tocsr") or getattr(rows, "dtype", None) == np.bool_:
        raise InputError("These rows are a matrix of flags. Use Context.from_matrix")
    numbers: dict[Hashable, int] = defaultdict(count().__next__)
    numbered, ends = array("i"), [0]
    for index, row in enumerate(rows):
        if isinstance(row, str | bytes):
            raise InputError(f"Row {index} is a string, but must be a list of attributes")
        try:
            numbered.extend(map(numbers.__getitem__, row.tolist() if isinstance(row, np.ndarray) else row))
        except TypeError:
            raise InputError(f"Row {index} must be a list of hashable attributes") from None
        ends.append(len(numbered))
    return np.array(ends), np.array(numbered, np.int32), list(numbers)


def flagged_columns(matrix: Any) -> tuple[Longs, Ints, int]:
    """The rows' starts, the columns of their non-zero cells, and the number of columns."""
    from scipy.sparse import csr_array, issparse  # Slow to import, and most callers do without it.

    try:
        sparse = csr_array(matrix if issparse(matrix) else np.asarray(matrix), copy=True)
        _, width = sparse.shape
        is_valid = bool((sparse.data >= 0).all())  # False for NaN too.
    except (TypeError, ValueError):
        raise InputError("The matrix must have two dimensions, and hold numbers or booleans") from None
    if not is_valid:
        raise InputError("The matrix has a negative or missing cell, but must hold flags or counts")
    sparse.eliminate_zeros()
    return sparse.indptr, sparse.indices, width
