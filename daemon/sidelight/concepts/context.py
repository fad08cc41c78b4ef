"""A formal context: which objects have which attributes, and what each of them weighs."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np

from sidelight.concepts.numbering import flagged_columns, number_attributes
from sidelight.errors import InputError
from sidelight.jit import Floats, Ints, Longs, kernel


class Incidence(NamedTuple):
    """The incidence relation as compressed sparse rows, by object or by attribute, with each row's weight."""

    starts: Longs
    indices: Ints  # Row i is indices[starts[i] : starts[i + 1]]. An attribute's objects ascend.
    weights: Floats

    def sizes(self) -> Longs:
        return self.starts[1:] - self.starts[:-1]


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Context:
    objects: Incidence
    attributes: Incidence
    names: Sequence[Any]  # Of the attributes.

    @classmethod
    def from_rows(
        cls,
        rows: Iterable[Iterable[Hashable]],
        object_weights: Iterable[float] | None = None,
        attribute_weights: Mapping[Any, float] | None = None,
    ) -> Self:
        """A row holds one object's attributes. A weight that is not given is 1."""
        starts, attributes, names = number_attributes(rows)
        by_object, by_attribute = _weights(len(starts) - 1, names, object_weights, attribute_weights)
        return cls._of(Incidence(starts, attributes, by_object), by_attribute, names)

    @classmethod
    def from_matrix(
        cls,
        matrix: Any,
        object_weights: Iterable[float] | None = None,
        attribute_weights: Mapping[Any, float] | Iterable[float] | None = None,
        names: Iterable[Hashable] | None = None,
    ) -> Self:
        """From a NumPy array or a SciPy sparse matrix, in which a row's non-zero cells are its attributes.

        `names` are the columns', by default their numbers. `attribute_weights` go by name, or by column.
        """
        starts, attributes, width = flagged_columns(matrix)
        names = range(width) if names is None else names
        columns = names.tolist() if isinstance(names, np.ndarray) else list(names)
        if len(columns) != width or len(set(columns)) != width:
            raise InputError(f"The matrix has {width} columns, and needs a different name for each")
        if attribute_weights is not None and not isinstance(attribute_weights, Mapping):
            by_column = _floats(attribute_weights, "attribute")
            if len(by_column) != width:
                raise InputError(f"There are {width} columns but {len(by_column)} attribute weights")
            attribute_weights = dict(zip(columns, by_column, strict=True))
        weights = _weights(len(starts) - 1, columns, object_weights, attribute_weights)
        return cls.from_arrays(starts, attributes, *weights, columns)

    @classmethod
    def from_arrays(
        cls,
        starts: Longs,
        attributes: Ints,
        object_weights: Floats,
        attribute_weights: Floats,
        names: Sequence[Any] | None = None,
    ) -> Self:
        """Object i has attributes[starts[i] : starts[i + 1]], in any order. A name defaults to the number."""
        names = range(len(attribute_weights)) if names is None else names
        objects = Incidence(
            np.array(starts, np.int64), np.array(attributes, np.int32), np.array(object_weights, float)
        )
        if objects.starts[:1].tolist() != [0] or starts[-1] != len(attributes) or (objects.sizes() < 0).any():
            raise InputError("The starts of the rows must ascend from 0 to the number of attributes given")
        if ((objects.indices < 0) | (objects.indices >= len(attribute_weights))).any():
            raise InputError("An attribute's number has no weight")
        return cls._of(objects, np.array(attribute_weights, float), names)

    @classmethod
    def _of(cls, objects: Incidence, by_attribute: Floats, names: Sequence[Any]) -> Self:
        count = len(objects.starts) - 1
        if len(objects.weights) != count:
            raise InputError(f"There are {count} objects but {len(objects.weights)} object weights")
        _check_weights(objects.weights, "object", range(count))
        _check_weights(by_attribute, "attribute", names)
        attributes = _transposed(objects, by_attribute)
        is_first = np.ones(len(attributes.indices) + 1, bool)
        np.not_equal(attributes.indices[1:], attributes.indices[:-1], out=is_first[1:-1])
        is_first[attributes.starts] = True
        if not is_first.all():  # Some row names an attribute twice.
            starts = is_first.cumsum()[attributes.starts] - 1
            attributes = Incidence(starts, attributes.indices[is_first[:-1]], by_attribute)
            objects = _transposed(attributes, objects.weights)
        return cls(objects, attributes, names)

    def __repr__(self) -> str:
        return f"<Context of {len(self.objects.weights)} objects and {len(self.names)} attributes>"


def _weights(
    object_count: int,
    names: Sequence[Any],
    object_weights: Iterable[float] | None,
    attribute_weights: Mapping[Any, float] | None,
) -> tuple[Floats, Floats]:
    if isinstance(object_weights, Mapping):
        raise InputError("object_weights must be a list, with a weight for each row")
    if attribute_weights is not None and not isinstance(attribute_weights, Mapping):
        raise InputError("attribute_weights must be a mapping from attribute to weight")
    by_object = np.ones(object_count) if object_weights is None else _floats(object_weights, "object")
    by_attribute = np.ones(len(names))
    if attribute_weights:
        given = _floats(attribute_weights.values(), "attribute")
        _check_weights(given, "attribute", list(attribute_weights))
        by_attribute = _floats([attribute_weights.get(name, 1.0) for name in names], "attribute")
    return by_object, by_attribute


def _floats(weights: Iterable[float], kind: str) -> Floats:
    try:
        return np.fromiter(weights, np.float64)
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(f"The {kind} weights must be numbers: {error}") from None


def _check_weights(weights: Floats, kind: str, names: Sequence[Any]) -> None:
    with np.errstate(all="ignore"):
        if weights.min(initial=1) > 0 and weights.sum() < np.inf:
            return
    for name, weight in zip(names, weights, strict=False):
        if not 0 < weight < np.inf:
            found = "NaN" if np.isnan(weight) else f"{weight:g}"
            raise InputError(f"The weight of {kind} {name!r} is {found}, but must be positive and finite")
    raise InputError(f"The {kind} weights are too large to add up")


def _transposed(side: Incidence, weights: Floats) -> Incidence:
    starts, indices = np.zeros(len(weights) + 2, np.int64), np.empty_like(side.indices)
    _transpose(side.starts, side.indices, starts, indices)
    return Incidence(starts[:-1], indices, weights)


@kernel
def _transpose(starts: Longs, indices: Ints, other_starts: Longs, others: Ints) -> None:
    """A counting sort. SciPy has one, but takes longer to import than a first answer may."""
    counts, ends = other_starts[2:], other_starts[1:]
    for index in indices:
        counts[np.uint32(index)] += 1
    for index in range(len(counts)):
        counts[index] += ends[index]
    for member in range(len(starts) - 1):
        for at in range(starts[member], starts[member + 1]):
            index = np.uint32(indices[np.uint64(at)])
            end = ends[index]
            others[np.uint64(end)], ends[index] = member, end + 1
