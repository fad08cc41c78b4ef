"""Sets as lists of numbers."""

import numpy as np

from sidelight.concepts.context import Incidence
from sidelight.jit import Bytes, Ints, step, view


@view
def row_of(side: Incidence, member: int) -> Ints:
    start, end = side.starts[np.uint32(member)], side.starts[np.uint32(member + 1)]
    return side.indices[np.uint64(start) : np.uint64(end)]


@step
def mark(marks: Bytes, members: Ints, value: int) -> None:
    """Callers set a set's marks to 1 for membership tests, and must set them back to 0."""
    for member in members:
        marks[np.uint32(member)] = value


@step
def count_marked(marks: Bytes, members: Ints) -> int:
    count = 0
    for member in members:
        count += int(marks[np.uint32(member)])
    return count


@step
def sort_by_count(members: Ints, counts: Ints, histogram: Ints, target: Ints) -> None:
    """A stable counting sort, the highest count first."""
    lowest, highest = len(histogram), 0
    for member in members:
        lowest, highest = min(lowest, counts[member]), max(highest, counts[member])
    for at in range(highest - lowest + 2):
        histogram[at] = 0
    for member in members:
        histogram[highest - counts[member] + 1] += 1
    for at in range(highest - lowest):
        histogram[at + 1] += histogram[at]
    for member in members:
        at = highest - counts[member]
        target[histogram[at]] = member
        histogram[at] += 1
