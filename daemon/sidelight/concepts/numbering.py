"""Rows of Python values as rows of numbers.

Numbers go by first appearance, so that they stay the same when rows are added.
"""

from array import array
from collections import defaultdict
from collections.abc import Hashable, Iterable
from itertools import count
from typing import Any

import numpy as np

from sidelight.concepts.instructions import prefetch, word_at
from sidelight.errors import InputError
from sidelight.jit import COMPILED, Ints, Longs, python_kernel, step

# Where CPython keeps an object's type, its length (and an integer's sign), and a list's items or an integer's
# first digit.
TYPE, LENGTH, BODY = (object.__basicsize__ + offset for offset in (-8, 0, 8))
DIGIT = (1 << 30) - 1
# The length of zero, of a preallocated integer and of another of one digit are each written in their own way.
SAMPLES = [0, 1, 1000]
# Waiting for memory takes most of the time, so it is asked for early. Values mostly lie in their order.
ROWS_AHEAD, BYTES_AHEAD = 16, 4096


def number_attributes(rows: Iterable[Iterable[Hashable]]) -> tuple[Longs, Ints, list[Any]]:
    """The rows' starts, their attributes' numbers, and each number's name."""
    lists = rows if type(rows) is list else list(rows)
    if COMPILED and (quickly := number_integers(lists)):
        return quickly
    numbers: dict[Hashable, int] = defaultdict(count().__next__)
    numbered, ends = array("i"), [0]
    for index, row in enumerate(lists):
        if isinstance(row, str | bytes):
            raise InputError(f"Row {index} is a string, but must be a list of attributes")
        try:
            numbered.extend(map(numbers.__getitem__, row.tolist() if isinstance(row, np.ndarray) else row))
        except TypeError:
            raise InputError(f"Row {index} must be a list of hashable attributes") from None
        ends.append(len(numbered))
    return np.array(ends), np.array(numbered, np.int32), list(numbers)


def number_integers(rows: list[Any]) -> tuple[Longs, Ints, list[int]] | None:
    """For lists of small integers, as itemsets come. A Python loop takes longer than most searches."""
    crosses = _count_crosses(id(rows), id(list))
    starts, attributes = np.zeros(len(rows) + 1, np.int64), np.empty(crosses, np.int32)
    numbers = np.zeros(crosses + (1 << 16), np.int32)  # By name: its number + 1.
    names = np.empty(crosses, np.int32)
    named = _number(id(rows), id(SAMPLES), starts, attributes, numbers, names)
    return None if named < 0 else (starts, attributes, names[:named].tolist())


@step
def _item(items: int, index: int) -> int:
    return word_at(word_at(items + BODY) + 8 * index)


@python_kernel
def _count_crosses(rows: int, list_type: int) -> int:
    crosses = 0
    for index in range(word_at(rows + LENGTH)):
        if word_at(_item(rows, index) + TYPE) == list_type:
            crosses += word_at(_item(rows, index) + LENGTH)
    return crosses


@python_kernel
def _number(rows: int, samples: int, starts: Longs, attributes: Ints, numbers: Ints, names: Ints) -> int:
    """Reads the objects in place. Returns how many names they have, or -1 if they are of another kind."""
    zero, small, large = _item(samples, 0), _item(samples, 1), _item(samples, 2)
    list_type, integer_type = word_at(samples + TYPE), word_at(zero + TYPE)
    zero, small, large = word_at(zero + LENGTH), word_at(small + LENGTH), word_at(large + LENGTH)
    start, named, height = 0, 0, min(word_at(rows + LENGTH), len(starts) - 1)
    for index in range(height):
        coming = _item(rows, min(index + ROWS_AHEAD, height - 1))
        if word_at(coming + TYPE) == list_type:
            for offset in range(0, 192, 64):
                prefetch(word_at(coming + BODY) + offset)
        row = _item(rows, index)
        if word_at(row + TYPE) != list_type or start + word_at(row + LENGTH) > len(attributes):
            return -1
        items, end = word_at(row + BODY), start + word_at(row + LENGTH)
        for at in range(end - start):
            value = word_at(items + 8 * at)
            prefetch(value + BYTES_AHEAD)
            if word_at(value + TYPE) != integer_type:
                return -1
            length, name = word_at(value + LENGTH), word_at(value + BODY) & DIGIT
            if (length != small and length != large and length != zero) or name >= len(numbers):
                return -1
            if not numbers[name]:
                names[named] = name
                numbers[name] = named = named + 1
            attributes[np.uint64(start + at)] = numbers[name] - 1
        starts[index + 1] = start = end
    return named if starts[-1] == len(attributes) else -1
