"""Sets as arrays of 64-bit words."""

from typing import Any

import numpy as np

from sidelight.concepts.instructions import lowest_bit, popcount
from sidelight.jit import Bits, Floats, Ints, step

NONE, ONE = np.uint64(0), np.uint64(1)
# Pruning adds up weights in any order, so it allows for far more rounding than can occur.
SLACK = 1e-9


@step
def _word_of(member: int) -> Any:
    """Unsigned, which spares numba's test for an index from the end."""
    return np.uint64(member >> 6)


@step
def has_bit(bits: Bits, member: int) -> bool:
    return bool(bits[_word_of(member)] >> np.uint64(member & 63) & ONE)


@step
def add_bit(bits: Bits, member: int) -> None:
    bits[_word_of(member)] |= ONE << np.uint64(member & 63)


@step
def remove_bit(bits: Bits, member: int) -> None:
    bits[_word_of(member)] &= ~(ONE << np.uint64(member & 63))


@step
def fill_bits(bits: Bits, count: int) -> None:
    for word in range(len(bits)):
        bits[word] = ~NONE if count >= 64 * (word + 1) else (ONE << np.uint64(count & 63)) - ONE


@step
def covers(whole: Bits, part: Bits) -> bool:
    for word in range(len(part)):  # noqa: SIM110 (numba has no generator expressions)
        if part[word] & ~whole[word]:
            return False
    return True


@step
def two_members(bits: Bits) -> tuple[int, int]:
    """Two members from the ends of a set that has some."""
    first, last = 0, len(bits) - 1
    while not bits[first]:
        first += 1
    while not bits[last]:
        last -= 1
    return 64 * first + lowest_bit(bits[first]), 64 * last + lowest_bit(bits[last])


@step
def list_members(bits: Bits, members: Ints) -> int:
    """Writes them to `members`, and returns how many there are."""
    count = 0
    for word in range(len(bits)):
        left = bits[word]
        while left:
            members[np.uint64(count)] = 64 * word + lowest_bit(left)
            left &= left - ONE
            count += 1
    return count


@step
def count_shared(first: Bits, second: Bits) -> int:
    count = 0
    for word in range(len(first)):
        count += popcount(first[word] & second[word])
    return count


@step
def _weigh_word(bits: Any, word: int, weights: Floats) -> float:
    weight = 0.0
    while bits:
        weight += weights[64 * word + lowest_bit(bits)]
        bits &= bits - ONE
    return weight


@step
def weigh_shared(line: Bits, within: Bits, weights: Floats, mostly: bool, total: float) -> float:
    """`total` is the weight of `within`. If the line has most of it, what it lacks is quicker to add up."""
    weight, flip = 0.0, ~NONE if mostly else NONE
    for word in range(len(line)):
        weight += _weigh_word((line[word] ^ flip) & within[word], word, weights)
    return total * (1 + SLACK) - weight if mostly else weight


@step
def deciding_counts(floor: float, fewest: int, lightest: float, heaviest: float) -> tuple[int, int]:
    """So many members surely reach the floor, and so many surely do not. Equal weights leave no doubt."""
    enough, needed = min(max(floor / lightest, fewest), 2.0**40), min(max(floor / heaviest, fewest), 2.0**40)
    return int(np.ceil(enough)), int(np.ceil(needed)) - 1
