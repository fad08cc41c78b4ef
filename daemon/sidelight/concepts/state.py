"""The search's working memory. Kernels allocate nothing, so a search can pause anywhere and continue.

search.py defines the terms: item, transaction, support, head and table.
"""

from math import isqrt
from typing import NamedTuple, Self

import numpy as np

from sidelight.concepts.context import Incidence
from sidelight.jit import Bits, Bytes, Floats, Ints, Longs, Records, record

# In `slot_of`: an item that is not in the current table, and is not waiting to be a head.
NOT_IN_TABLE = 0
# The most items in the dense table, so that each of its rows is one machine word.
DENSE_ITEMS = 64
# The tree has no node with fewer transactions. singletons.py finds the concepts that have only one.
MIN_TRANSACTIONS = 2
# Work is counted in words and list entries read. This stands for the fixed cost of a head or a node.
NODE_WORK = 40

CURSOR = record(
    integers=[
        "work",
        "first_head",  # heads[first_head:end] are to be searched.
        "head",  # The next of them.
        "end",
        "projected",  # heads[:projected] have been appended to their transactions' prefixes.
        "next_singleton",  # The next transaction for singletons.py.
        "depth",  # Of the deepest node on the path; -1 between tables.
        "needs_visit",  # Whether that node has yet to be visited.
        "items",  # How many the current table has.
        "transactions",
        "first_new_transaction",  # In the table's numbering, when resuming.
    ],
    floats=[
        "max_weight_overall",  # Of any transaction in the context. The other four are of the current table.
        "min_item_weight",
        "max_item_weight",
        "min_transaction_weight",
        "max_transaction_weight",
    ],
)
# A transaction's prefix is its items that have been heads so far: prefix_items[start:end], which weigh
# `prefix_weight`. Its own `weight` is in the same record, so that reading both costs one cache miss.
PREFIX = record(integers=["start", "end"], floats=["weight", "prefix_weight"])
# A node's remaining children are branches[next:end]. `weight` is that of its itemset, and `candidate_weight`
# that of the candidates which its next child may add.
NODE = record(integers=["next", "end"], floats=["weight", "candidate_weight"])


class SearchState(NamedTuple):
    """The search in one direction."""

    grows_extent: bool  # If so, items are objects and transactions are attributes. Otherwise the reverse.
    first_new: int  # Only concepts that have an object from this one on are wanted.
    items: Incidence
    transactions: Incidence
    cursor: Records  # One CURSOR.
    nodes: Records  # By depth: the path from the table's root.
    heads: Ints  # The frequent items, in the order of their turns.
    # By item: its number in the table + 1; NOT_IN_TABLE; or, for a later head, minus its transaction count.
    slot_of: Ints
    shared_support: Longs  # By item: the support that it has together with the head.
    marks: Bytes  # By item or by transaction. All are 0 between uses.
    prefixes: Records  # By transaction.
    prefix_items: Ints
    # The table numbers its items and transactions from 0. These give their ids and weights in the context.
    item_ids: Ints
    item_weights: Floats
    transaction_ids: Ints
    transaction_weights: Floats
    bits: Bits  # The memory behind `Table`, a row for each of its fields.
    branches: Ints  # The children of the nodes on the path.
    scratch: Ints  # For a temporary list of items or of transactions.
    closed_items: Ints  # The two sides of a concept that is about to be offered.
    closed_transactions: Ints
    counts: Ints  # By item: its transactions in the node. While transactions are filtered, the reverse.
    histogram: Ints  # For the counting sort.

    @classmethod
    def begin(cls, objects: Incidence, attributes: Incidence, grows_extent: bool, first_new: int) -> Self:
        items, transactions = (objects, attributes) if grows_extent else (attributes, objects)
        width, height = len(items.weights) + 1, len(transactions.weights) + 1
        # Heads come by falling support, so no head's table has more cells than the context has pairs. New
        # objects are the exception: they come last, whatever their size.
        cells = len(items.indices) + DENSE_ITEMS**2
        if grows_extent and first_new:
            cells += width * int(np.diff(items.starts[first_new:]).max(initial=0))
        return cls(
            grows_extent,
            first_new,
            items,
            transactions,
            cursor=np.zeros(1, CURSOR),
            nodes=np.empty(isqrt(cells) + 2, NODE),
            heads=np.empty(width, np.int32),
            slot_of=np.empty(width, np.int32),
            shared_support=np.zeros(width, np.int64),
            marks=np.zeros(max(width, height), np.uint8),
            prefixes=np.empty(height, PREFIX),
            prefix_items=np.empty(len(items.indices), np.int32),
            item_ids=np.empty(width, np.int32),
            item_weights=np.empty(width),
            transaction_ids=np.empty(height, np.int32),
            transaction_weights=np.empty(height),
            bits=np.empty((6, cells // 64 + width + height), np.uint64),
            branches=np.empty(cells + width, np.int32),
            scratch=np.empty(max(width, height), np.int32),
            closed_items=np.empty(width, np.int32),
            closed_transactions=np.empty(height, np.int32),
            counts=np.empty(max(width, height), np.int32),
            histogram=np.empty(height + 1, np.int32),
        )


class Table(NamedTuple):
    """One head's projected database, and the path of nodes into it. Every row is a bit set."""

    rows: Bits  # By transaction: its items.
    columns: Bits  # By item: its transactions.
    transactions: Bits  # By depth: those that contain the node's itemset.
    itemsets: Bits  # By depth: the node's items.
    candidates: Bits  # By depth: the items that may still be added.
    scratch: Bits
