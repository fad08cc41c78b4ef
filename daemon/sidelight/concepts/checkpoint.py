"""What a search needs to resume after objects are added, as plain data that can be stored."""

from typing import Self

import msgspec
import numpy as np

from sidelight.concepts.context import Context
from sidelight.concepts.packed import Concepts


class Question(msgspec.Struct, frozen=True):
    """The parameters that decide which concepts a search returns."""

    n: int
    delta: float
    ties: bool


class Checkpoint(msgspec.Struct, frozen=True):
    """The formal context, and the concepts found in it."""

    question: Question
    exact: bool
    row_starts: bytes
    row_attributes: bytes
    object_weights: bytes
    attribute_weights: bytes
    found: list[bytes]

    @classmethod
    def of(cls, context: Context, question: Question, found: Concepts, exact: bool) -> Self:
        starts, attributes, weights = (array.tobytes() for array in context.objects)
        by_attribute = context.attributes.weights.tobytes()
        flat = [array.tobytes() for array in (*found.extents(), *found.intents())]
        return cls(question, exact, starts, attributes, weights, by_attribute, flat)

    @property
    def object_count(self) -> int:
        return len(self.object_weights) // 8

    def concepts(self) -> Concepts:
        return Concepts.of(*map(np.frombuffer, self.found, ["i8", "i4", "i8", "i4"]))

    def is_prefix_of(self, context: Context) -> bool:
        """Whether the context only adds objects, so that the old intents are still intents."""
        starts, attributes, _ = context.objects
        return starts.tobytes().startswith(self.row_starts) and attributes.tobytes().startswith(
            self.row_attributes
        )

    def covers_old_objects(self, context: Context, question: Question) -> bool:
        """Whether every concept of old objects alone that the question asks for is among those found."""
        return (
            self.exact
            and question.delta == self.question.delta
            and question.n <= self.question.n
            and question.ties <= self.question.ties
            and context.objects.weights.tobytes().startswith(self.object_weights)
            and context.attributes.weights.tobytes().startswith(self.attribute_weights)
        )
