"""The paper's tentative Top-N list: a heap of the best distinct concepts so far."""

from math import floor, log10
from typing import NamedTuple, Self

import numpy as np

from sidelight.concepts.checkpoint import Question
from sidelight.concepts.context import Context, Incidence
from sidelight.concepts.instructions import popcount
from sidelight.concepts.lists import count_marked, mark, row_of
from sidelight.concepts.packed import ENTRY, LOW_HALF, Concepts, compare, pack, unpack
from sidelight.jit import Bytes, Floats, Ints, Longs, Records, kernel, record, step, view

# Values are rounded to so many significant digits, so that 0.1 + 0.2 ties with 0.3.
DIGITS = 12
# A sum this close to δ reaches it: 0.7 + 0.1 is a little less than 0.8.
EQUAL = 1 - 10.0**-DIGITS
TOTALS = record(
    integers=[
        *("entries", "chunks", "attributes"),  # How much of each array of `stored` is in use.
        "ranked",  # The size of the heap.
        "offered",  # How many of the `known` concepts have been offered.
    ],
    floats=["nth_value"],  # The N-th extent value, or 0 while there are fewer than N concepts.
)


class TopList(NamedTuple):
    """Its storage is append-only. When that is full, the surviving concepts move to a larger list."""

    n: int
    delta: float
    ties: bool
    object_weight: float  # That of every object, or 0 if they differ.
    object_weights: Floats
    attribute_weights: Floats
    known: Concepts  # From an earlier search or list. Their extents lack the objects from `first_new` on.
    first_new: int
    totals: Records
    stored: Concepts
    heap: Longs  # The best N entries, the worst of them first.
    slots: Ints  # A hash table of entry + 1, by intent.
    objects: Ints  # Scratch space for an unpacked extent.

    @classmethod
    def begin(cls, context: Context, question: Question, known: Concepts, first_new: int) -> Self:
        """With room for twice the known concepts."""
        weights, pairs, entries = context.objects.weights, len(context.objects.indices), known.entries
        capacity = 1 << (8 * min(question.n, pairs, 2_000) + 2 * len(entries) + 256).bit_length()
        # Generous, since untouched pages cost nothing while growing the list does. A block this large also
        # raises glibc's mmap threshold, which spares the next search its page faults.
        chunks = min(32 * pairs, 3_900_000) + 2 * len(weights) + 4096
        attributes = min(32 * pairs, 250_000) + 2 * len(context.attributes.weights) + 4096
        if len(entries):
            added = (len(weights) - first_new + 62) // 32
            chunks += (2 * (entries["extent_end"] - entries["extent_start"]) + added).sum()
            attributes += 2 * (entries["intent_end"] - entries["intent_start"]).sum()
        return cls(
            question.n,
            question.delta,
            question.ties,
            float(weights[0]) if len(weights) and (weights == weights[0]).all() else 0.0,
            weights,
            context.attributes.weights,
            known,
            first_new,
            np.zeros(1, TOTALS),
            Concepts(np.empty(capacity, ENTRY), np.empty(chunks, np.int64), np.empty(attributes, np.int32)),
            np.empty(capacity, np.int64),
            np.zeros(2 * capacity, np.int32),
            np.empty(len(weights) + 1, np.int32),
        )

    def kept(self, in_order: bool) -> Concepts:
        """The best N, with their ties if those are wanted. Sorting them destroys the heap."""
        totals, (entries, chunks, attributes) = self.totals[0], self.stored
        kept = self.heap[: totals.ranked]
        if self.ties:
            kept = np.flatnonzero(entries["extent_value"][: totals.entries] >= totals.nth_value)
        if in_order:
            _sort(self.stored, kept)
        return Concepts(entries.take(kept), chunks[: totals.chunks], attributes[: totals.attributes])


@step
def _total(members: Ints, weights: Floats) -> float:
    """A compensated sum, whose error does not grow with the number of weights."""
    total = lost = 0.0
    for member in members:
        weight = weights[member]
        added = total + weight
        lost += (max(total, weight) - added) + min(total, weight)
        total = added
    return total + lost


@step
def _rounded(value: float) -> float:
    """In decimal, so that a sum of short decimal weights never falls on a rounding boundary."""
    if value < 10.0**DIGITS and value == floor(value):
        return value
    places = DIGITS - 1 - floor(log10(value))
    if places > 308:  # No float is large enough to scale it by.
        return value
    scale = 10.0 ** float(abs(places))
    return float(np.rint(value * scale) / scale if places > 0 else np.rint(value / scale) * scale)


@view
def _extent(concepts: Concepts, entry: int) -> Longs:
    return concepts.chunks[concepts.entries[entry].extent_start : concepts.entries[entry].extent_end]


@step
def _beats(concepts: Concepts, first: int, second: int) -> bool:
    """The total order of concepts: by extent value, then by intent value, then by the earlier objects."""
    a, b = concepts.entries[first], concepts.entries[second]
    if a.extent_value != b.extent_value:
        return bool(a.extent_value > b.extent_value)
    if a.intent_value != b.intent_value:
        return bool(a.intent_value > b.intent_value)
    return compare(_extent(concepts, first), _extent(concepts, second)) > 0


@step
def _sift_up(concepts: Concepts, heap: Longs, at: int, entry: int) -> None:
    while at and _beats(concepts, heap[(at - 1) >> 1], entry):
        heap[at] = heap[(at - 1) >> 1]
        at = (at - 1) >> 1
    heap[at] = entry


@step
def _pop_worst(concepts: Concepts, heap: Longs, size: int) -> int:
    """Removes the heap's root by moving the hole down to a leaf. Returns the hole's position."""
    at = 0
    while 2 * at + 1 < size:
        child = 2 * at + 1
        if child + 1 < size:
            child += _beats(concepts, heap[child], heap[child + 1])
        heap[at] = heap[child]
        at = child
    return at


@kernel
def _sort(concepts: Concepts, entries: Longs) -> None:
    """A heapsort, best first."""
    for size in range(len(entries)):
        _sift_up(concepts, entries, size, entries[size])
    for size in range(len(entries) - 1, 0, -1):
        worst = entries[0]
        _sift_up(concepts, entries, _pop_worst(concepts, entries, size), entries[size])
        entries[size] = worst


@step
def _free_slot(top: TopList, extent: Longs, intent: Ints) -> int:
    """Where a concept belongs in the hash table, or -1 if it is there already."""
    key = 0
    for attribute in intent:  # XOR, so that their order does not matter.
        mixed = (int(attribute) + 1) * 0x61C88647 & 0x7FFFFFFF
        key ^= mixed * mixed >> 20
    slot = key & (len(top.slots) - 1)
    while top.slots[slot]:
        if not compare(extent, _extent(top.stored, top.slots[slot] - 1)):
            return -1
        slot = (slot + 1) & (len(top.slots) - 1)
    return slot


@view
def free_chunks(top: TopList) -> Longs:
    return top.stored.chunks[top.totals[0].chunks :]


@step
def offer(top: TopList, chunks: int, intent: Ints) -> None:
    """The paper's TopNListUpdate, for a concept whose extent is packed at the start of `free_chunks`."""
    totals, stored, extent = top.totals[0], top.stored, free_chunks(top)[:chunks]
    intent_value, slot = _total(intent, top.attribute_weights), _free_slot(top, extent, intent)
    if slot < 0 or intent_value < top.delta * EQUAL:
        return
    objects = 0
    for at in range(chunks):
        objects += popcount(extent[at] & LOW_HALF)
    extent_value = objects * top.object_weight
    if not extent_value:
        extent_value = _total(top.objects[: unpack(extent, top.objects)], top.object_weights)
    entry = stored.entries[totals.entries]
    entry.extent_start, entry.extent_end, entry.objects = totals.chunks, totals.chunks + chunks, objects
    entry.intent_start, entry.intent_end = totals.attributes, totals.attributes + len(intent)
    entry.extent_value, entry.intent_value = _rounded(extent_value), _rounded(intent_value)
    if totals.ranked < top.n or _beats(stored, totals.entries, top.heap[0]):
        gap = totals.ranked if totals.ranked < top.n else _pop_worst(stored, top.heap, top.n)
        _sift_up(stored, top.heap, gap, totals.entries)
        totals.ranked = min(totals.ranked + 1, top.n)
        if totals.ranked == top.n:
            totals.nth_value = stored.entries[top.heap[0]].extent_value
    elif not top.ties or entry.extent_value < totals.nth_value:
        return
    for at in range(len(intent)):
        stored.attributes[entry.intent_start + at] = intent[at]
    totals.entries, totals.chunks, totals.attributes = totals.entries + 1, entry.extent_end, entry.intent_end
    top.slots[slot] = totals.entries


@step
def has_room(top: TopList) -> bool:
    totals, stored = top.totals[0], top.stored
    return bool(
        totals.entries < len(stored.entries)
        and totals.chunks + len(top.object_weights) < len(stored.chunks)
        and totals.attributes + len(top.attribute_weights) <= len(stored.attributes)
    )


@step
def offer_known(top: TopList, objects: Incidence, marks: Bytes) -> None:
    """Offers the known concepts, each with the new objects that have its intent."""
    for entry in range(top.totals[0].offered, len(top.known.entries)):
        known, extent, chunks = top.known.entries[entry], _extent(top.known, entry), free_chunks(top)
        intent, added_count = top.known.attributes[known.intent_start : known.intent_end], 0
        mark(marks, intent, 1)
        for added in range(top.first_new, len(objects.weights)):
            top.objects[added_count] = added
            added_count += count_marked(marks, row_of(objects, added)) == len(intent)
        mark(marks, intent, 0)
        for at in range(len(extent)):
            chunks[at] = extent[at]
        offer(top, pack(top.objects[:added_count], chunks, len(extent)), intent)
    top.totals[0].offered = len(top.known.entries)
