"""Rows of Python values, or a matrix of flags, as compressed sparse rows of attribute numbers."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from itertools import chain, count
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
    lists = [row if type(row) is list else _as_list(index, row) for index, row in enumerate(rows)]
    starts = np.append(0, np.fromiter(map(len, lists), np.int64, len(lists)).cumsum())
    numbers: dict[Hashable, int] = defaultdict(count().__next__)
    try:
        numbered = np.fromiter(map(numbers.__getitem__, chain.from_iterable(lists)), np.int32, starts[-1])
    except TypeError:
        index = next(index for index, row in enumerate(lists) if not _is_hashable(row))
        raise _not_attributes(index) from None
    return starts, numbered, list(numbers)


def _as_list(index: int, row: object) -> list[Hashable]:
    if isinstance(row, str | bytes):
        raise InputError(f"Row {index} is a string, but must be a list of attributes")
    plain = row.tolist() if isinstance(row, np.ndarray) else row
    if not isinstance(plain, Iterable):
        raise _not_attributes(index)
    return list(plain)


def _is_hashable(row: list[Hashable]) -> bool:
    try:
        hash(tuple(row))
    except TypeError:
        return False
    return True


def _not_attributes(index: int) -> InputError:
    return InputError(f"Row {index} must be a list of hashable attributes")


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
