"""Sets as arrays of 64-bit words."""

import numpy as np

from sidelight.concepts.instructions import lowest_bit, popcount
from sidelight.jit import Bits, Floats, Ints, step

NONE, ONE = np.uint64(0), np.uint64(1)


@step
def has_bit(bits: Bits, member: int) -> bool:
    return bool(bits[np.uint64(member >> 6)] >> np.uint64(member & 63) & ONE)


@step
def add_bit(bits: Bits, member: int) -> None:
    bits[np.uint64(member >> 6)] |= ONE << np.uint64(member & 63)


@step
def remove_bit(bits: Bits, member: int) -> None:
    bits[np.uint64(member >> 6)] &= ~(ONE << np.uint64(member & 63))


@step
def fill_bits(bits: Bits, count: int) -> None:
    for word in range(len(bits)):
        bits[word] = ~NONE if count >= 64 * (word + 1) else (ONE << np.uint64(count & 63)) - ONE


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
    if len(first) == 1:  # As in most tables. A loop would cost more than its body.
        return popcount(first[0] & second[0])
    count = 0
    for word in range(len(first)):
        count += popcount(first[word] & second[word])
    return count


@step
def weighted_sum(first: Bits, second: Bits, flip: np.uint64, weights: Floats) -> float:
    """The weight of `first` ∩ `second` or, if every bit of `flip` is set, of `first` − `second`."""
    weight = 0.0
    for word in range(len(first)):
        bits = first[word] & (second[word] ^ flip)
        while bits:
            weight += weights[np.uint64(64 * word + lowest_bit(bits))]
            bits &= bits - ONE
    return weight
