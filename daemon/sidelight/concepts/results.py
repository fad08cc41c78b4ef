"""What a search returns."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import count, repeat
from typing import Any, cast, overload

from sidelight.concepts.checkpoint import Checkpoint, Question
from sidelight.concepts.context import Context
from sidelight.concepts.packed import Concepts

BATCH = 512  # Listing members costs less for many concepts at once.


class Concept:
    """`extent` is the objects' indexes, ascending, and `intent` the attributes that they all have.

    Each is listed when it is first read.
    """

    def __init__(self, batch: "TopConcepts", at: int, extent_value: float, intent_value: float) -> None:
        self._batch, self._at = batch, at
        self.extent_value, self.intent_value = extent_value, intent_value

    @cached_property
    def extent(self) -> list[int]:
        starts, objects = self._batch._extents
        return cast(list[int], objects[starts[self._at] : starts[self._at + 1]].tolist())

    @cached_property
    def intent(self) -> frozenset[Any]:
        starts, attributes = self._batch._intents
        numbers = attributes[starts[self._at] : starts[self._at + 1]].tolist()
        return frozenset(map(self._batch._context.names.__getitem__, numbers))

    def _fields(self) -> tuple[list[int], frozenset[Any], float, float]:
        return self.extent, self.intent, self.extent_value, self.intent_value

    def __eq__(self, other: object) -> bool:
        return self._fields() == other._fields() if isinstance(other, Concept) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.intent)

    def __repr__(self) -> str:
        return "Concept(extent={}, intent={}, extent_value={}, intent_value={})".format(*self._fields())


class TopConcepts(Sequence[Concept]):
    """Concepts, best first. `exact` is False if the budget ran out, and `work` is how much of it was used."""

    def __init__(self, context: Context, question: Question, found: Concepts, exact: bool, work: int) -> None:
        self._context, self.question, self.found = context, question, found
        self.exact, self.work = exact, work
        self.extent_values = found.entries["extent_value"].copy()
        self.intent_values = found.entries["intent_value"].copy()

    _extents = cached_property(lambda self: self.found.extents())
    _intents = cached_property(lambda self: self.found.intents())
    extent_starts = property(lambda self: self._extents[0])
    extent_objects = property(lambda self: self._extents[1])
    intent_starts = property(lambda self: self._intents[0])
    intent_attributes = property(lambda self: self._intents[1])

    def checkpoint(self) -> Checkpoint:
        """Pass it as `resume` when searching this context again, with more objects."""
        entries = self.found.entries  # Without the lattice's bottom, which has no objects to resume from.
        found = self.found._replace(entries=entries[entries["objects"] > 0])
        return Checkpoint.of(self._context, self.question, found, self.exact)

    def __len__(self) -> int:
        return len(self.found.entries)

    @overload
    def __getitem__(self, index: int) -> Concept: ...
    @overload
    def __getitem__(self, index: slice) -> list[Concept]: ...
    def __getitem__(self, index: int | slice) -> Concept | list[Concept]:
        if isinstance(index, slice):
            return list(self._concepts(index))
        at = range(len(self))[index]
        return next(self._concepts(slice(at, at + 1)))

    def __iter__(self) -> Iterator[Concept]:
        for first in range(0, len(self), BATCH):
            yield from self._concepts(slice(first, first + BATCH))

    def _concepts(self, some: slice) -> Iterator[Concept]:
        found = self.found._replace(entries=self.found.entries[some])
        batch = TopConcepts(self._context, self.question, found, self.exact, self.work)
        return map(
            Concept, repeat(batch), count(), batch.extent_values.tolist(), batch.intent_values.tolist()
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, TopConcepts | list) and list(self) == list(other)

    def __repr__(self) -> str:
        return f"TopConcepts({list(self)}, exact={self.exact})"
