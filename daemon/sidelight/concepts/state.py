"""The memory that the search works in. Kernels allocate nothing, so a search can stop anywhere and go on."""

from math import isqrt
from typing import NamedTuple, Self

import numpy as np

from sidelight.concepts.context import Side
from sidelight.jit import Bits, Bytes, Floats, Ints, Longs, Records, record

# The place of an item that has been a head, or never will be, while it is not in the table.
EARLIER = 0
# The most in the opening table, whose rows are one word each.
OPENING_ITEMS = 64
# The tree has no node with fewer holders. See lone.py.
FEWEST_HOLDERS = 2
# Work is counted in words and list entries read. This much stands for the fixed cost of a head or a node.
NODE_WORK = 40

# heads[first_head:end] are to be searched, `head` is the next of them, and heads[:retired] are in `earlier`.
# `lone` is the next holder to offer alone. `depth` is -1 between heads, and `fresh` is set while the deepest
# node waits for its visit. `items`, `holders` and what follows describe the current table;
# only `heaviest_of_all` is of all holders.
POSITION = record(
    "work first_head head end retired lone depth fresh items holders first_new_holder",
    "heaviest_of_all lightest_item heaviest_item lightest_holder heaviest_holder",
)
# The holder's items that have been heads are earlier[start:end]. One record means one miss of the cache.
HOLDER = record("start end", "weight earlier_weight")
# A node's children are branches[next:end]. `weight` is that of its items, `open_weight` that of the
# candidates which its next child may add.
NODE = record("next end", "weight open_weight")


class Walk(NamedTuple):
    """The search in one direction. It grows sets of *items*; the members of the other side *hold* them."""

    grows_extent: bool
    first_new: int  # Only concepts with an object from this one on are wanted.
    items: Side
    holders: Side
    at: Records
    nodes: Records
    heads: Ints  # The items, in the order in which they are taken up.
    place: Ints  # By item: its number in the table + 1; EARLIER; or, for a later head, minus its holders.
    tally: Longs  # By item: the weight that it shares with the head.
    marks: Bytes  # By item or by holder. All are 0 between uses.
    by_holder: Records
    earlier: Ints
    item_ids: Ints  # The head's table has its own numbers, for items
    item_weights: Floats
    holder_ids: Ints  # and for holders.
    holder_weights: Floats
    bits: Bits  # Cut up by `Table`.
    branches: Ints  # The children of the nodes on the path.
    unsorted: Ints  # Room for a list of items or of holders.
    closed_items: Ints  # The two sides of a concept that is about to be offered.
    closed_holders: Ints
    counts: Ints  # By item, or for a moment by holder: how many partners it has in the node.
    histogram: Ints

    @classmethod
    def begin(cls, objects: Side, attributes: Side, grows_extent: bool, first_new: int) -> Self:
        items, holders = (objects, attributes) if grows_extent else (attributes, objects)
        width, height = len(items.weights) + 1, len(holders.weights) + 1
        # Heads come in order of their number of holders, so no head's table has more cells than the context
        # has crosses. New objects come last, whatever their size.
        cells = len(items.partners) + OPENING_ITEMS**2
        if grows_extent and first_new:
            cells += width * int(np.diff(items.starts[first_new:]).max(initial=0))
        return cls(
            grows_extent,
            first_new,
            items,
            holders,
            at=np.zeros(1, POSITION),
            nodes=np.empty(isqrt(cells) + 2, NODE),
            heads=np.empty(width, np.int32),
            place=np.empty(width, np.int32),
            tally=np.zeros(width, np.int64),
            marks=np.zeros(max(width, height), np.uint8),
            earlier=np.empty(len(items.partners), np.int32),
            by_holder=np.empty(height, HOLDER),
            item_ids=np.empty(width, np.int32),
            item_weights=np.empty(width),
            holder_ids=np.empty(height, np.int32),
            holder_weights=np.empty(height),
            bits=np.empty((6, cells // 64 + width + height), np.uint64),
            branches=np.empty(cells + width, np.int32),
            unsorted=np.empty(max(width, height), np.int32),
            closed_items=np.empty(width, np.int32),
            closed_holders=np.empty(height, np.int32),
            counts=np.empty(max(width, height), np.int32),
            histogram=np.empty(height + 1, np.int32),
        )


class Table(NamedTuple):
    """The part of the context under one head, and the path of nodes into it. Every line is a bit set."""

    rows: Bits  # By holder: its items.
    columns: Bits  # By item: its holders.
    holders: Bits  # By depth: the holders of all the node's items.
    chosen: Bits  # By depth: the node's items.
    open: Bits  # By depth: the candidates that may still be added.
    scratch: Bits
