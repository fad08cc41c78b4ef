"""Concepts in compressed form. Listing a large extent takes longer than finding it, so that is done lazily.

An extent is a sparse bitmap of 64-bit *chunks*. A chunk's high half is the number of a block of 32 objects,
and its low half has a bit for each object of the block. Empty blocks have no chunk.
"""

from typing import NamedTuple, Self

import numpy as np

from sidelight.concepts.instructions import lowest_bit
from sidelight.jit import Bits, Ints, Longs, Records, record, step

LOW_HALF = (1 << 32) - 1
# The extent is chunks[extent_start:extent_end] and has `objects` members. The intent is in `attributes`.
ENTRY = record(
    integers=["extent_start", "extent_end", "intent_start", "intent_end", "objects"],
    floats=["extent_value", "intent_value"],
)


class Concepts(NamedTuple):
    entries: Records
    chunks: Longs
    attributes: Ints

    @classmethod
    def of(cls, extent_starts: Longs, objects: Ints, intent_starts: Longs, attributes: Ints) -> Self:
        """From what `extents` and `intents` return. The values are left at 0."""
        blocks = objects.astype(np.int64) >> 5
        opens_chunk = np.diff(blocks, prepend=-1, append=-1) != 0
        opens_chunk[extent_starts] = True
        singly = blocks << 32 | np.int64(1) << (objects & 31)
        chunks = np.bitwise_or.reduceat(singly, opens_chunk[:-1].nonzero()[0])
        entries = np.zeros(len(extent_starts) - 1, ENTRY)
        for side, starts in ("extent", opens_chunk.cumsum()[extent_starts] - 1), ("intent", intent_starts):
            entries[f"{side}_start"], entries[f"{side}_end"] = starts[:-1], starts[1:]
        return cls(entries, chunks, attributes.copy())

    def extents(self) -> tuple[Longs, Ints]:
        """As compressed sparse rows: the starts, and the objects."""
        chunks = self.chunks[_ranges(self.entries["extent_start"], self.entries["extent_end"])]
        bits = np.unpackbits(chunks.astype("<u4").view(np.uint8), bitorder="little").view(bool).nonzero()[0]
        objects = np.repeat((chunks >> 32 << 5).astype(np.int32), np.bitwise_count(chunks & LOW_HALF))
        objects += bits.astype(np.uint8) & 31
        return np.append(0, self.entries["objects"].cumsum()), objects

    def intents(self) -> tuple[Longs, Ints]:
        """Each is sorted, because the two directions list an intent in different orders."""
        starts, ends = self.entries["intent_start"], self.entries["intent_end"]
        keys = np.repeat(np.arange(len(starts)) << 32, ends - starts) | self.attributes[_ranges(starts, ends)]
        return np.append(0, (ends - starts).cumsum()), np.sort(keys).astype(np.int32)

    def with_top(self, objects: int) -> Self:
        """Adds the lattice's top: the first `objects` objects, and no attribute."""
        blocks = np.arange(-(-objects // 32))
        chunks = np.append(self.chunks, blocks << 32 | (1 << np.minimum(objects - 32 * blocks, 32)) - 1)
        top = np.array([(len(self.chunks), len(chunks), 0, 0, objects, 0, 0)], ENTRY)
        return self._replace(entries=np.append(self.entries, top), chunks=chunks)

    def with_bottom(self, attributes: int, value: float) -> Self:
        """Adds the lattice's bottom: all the attributes, and no object."""
        joined = np.append(self.attributes, np.arange(attributes, dtype=np.int32))
        bottom = np.array([(0, 0, len(self.attributes), len(joined), 0, 0, value)], ENTRY)
        return self._replace(entries=np.append(self.entries, bottom), attributes=joined)


NO_CONCEPTS = Concepts(np.empty(0, ENTRY), np.empty(0, np.int64), np.empty(0, np.int32))


def _ranges(starts: Longs, ends: Longs) -> Longs:
    """The numbers from each start to its end, one range after another."""
    lengths = ends - starts
    return np.asarray(np.repeat(ends - lengths.cumsum(), lengths) + np.arange(lengths.sum()))


@step
def pack(objects: Ints, chunks: Longs, count: int) -> int:
    """Appends ascending objects to an extent of `count` chunks. Returns its new number of chunks."""
    chunk = chunks[count - 1] if count else -1
    for member in objects:
        block = np.int64(member) >> 5
        is_new = block != chunk >> 32
        chunk = (block << 32 if is_new else chunk) | 1 << (np.int64(member) & 31)
        count += is_new
        chunks[np.uint64(count - 1)] = chunk
    return count


@step
def pack_bits(objects: Bits, chunks: Longs) -> int:
    count = 0
    for block in range(2 * len(objects)):
        half = np.int64(objects[block >> 1] >> np.uint64(32 * (block & 1)) & np.uint64(LOW_HALF))
        chunks[np.uint64(count)] = block << 32 | half
        count += half != 0
    return count


@step
def unpack(chunks: Longs, objects: Ints) -> int:
    count = 0
    for chunk in chunks:
        bits = chunk & LOW_HALF
        while bits:
            objects[count] = (chunk >> 32 << 5) + lowest_bit(bits)
            bits &= bits - 1
            count += 1
    return count


@step
def compare(first: Longs, second: Longs) -> int:
    """Positive if the earliest object that only one extent has is in the first, and 0 if there is none."""
    for at in range(min(len(first), len(second))):
        differing = first[at] ^ second[at]
        if differing >> 32:
            return int(second[at] - first[at])
        if differing:
            return 1 if first[at] & differing & -differing else -1
    return len(first) - len(second)
