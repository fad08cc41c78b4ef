"""From a node to its concept: the closure of its itemset in the whole context.

A table has only the items up to its head, so later items are looked up in the sparse context.
"""

import numpy as np

from sidelight.concepts.bits import has_bit, list_members
from sidelight.concepts.lists import count_marked, mark, row_of
from sidelight.concepts.packed import pack, pack_bits
from sidelight.concepts.state import NODE_WORK, SearchState, Table
from sidelight.concepts.top_list import TopList, free_chunks, offer
from sidelight.jit import Bits, Ints, step

SAMPLE = 4


@step
def _short_transaction(state: SearchState, transactions: Ints) -> int:
    """The shortest of the first few. Any one of them has all the common items, so fewer are tested."""
    chosen = transactions[0]
    for transaction in transactions[1:SAMPLE]:
        shorter = len(row_of(state.transactions, transaction)) < len(row_of(state.transactions, chosen))
        chosen = transaction if shorter else chosen
    return int(chosen)


@step
def _all_contain(state: SearchState, transactions: Ints, item: int) -> bool:
    """The transactions must be marked."""
    state.cursor[0].work += len(row_of(state.items, item)) // 2
    return count_marked(state.marks, row_of(state.items, item)) == len(transactions)


@step
def share_a_later_item(state: SearchState, transactions: Ints) -> bool:
    """If they do, every concept of theirs has a later head, and is found in that head's turn."""
    tested, shared = row_of(state.transactions, _short_transaction(state, transactions)), False
    mark(state.marks, transactions, 1)
    index = len(tested)
    while index and not shared:  # Backwards, since of items with equal support the last is the latest head.
        index -= 1
        item = tested[index]
        is_frequent_later_head = state.slot_of[np.uint32(item)] <= -len(transactions)
        shared = is_frequent_later_head and _all_contain(state, transactions, item)
    mark(state.marks, transactions, 0)
    state.cursor[0].work += len(tested) - index
    return shared


@step
def _shared_items(state: SearchState, table: Table, transactions: Ints) -> tuple[int, bool]:
    """Lists the items that all the transactions have. Returns how many, and whether none is a later head."""
    tested = row_of(state.transactions, _short_transaction(state, transactions))
    second = row_of(state.transactions, _short_transaction(state, transactions[len(transactions) // 2 :]))
    items, likely, count, same_head = state.closed_items, 0, 0, True
    # First pass: the items of two sampled transactions that are in the table, or are frequent later heads.
    mark(state.marks, second, 1)
    for item in tested:
        slot = state.slot_of[np.uint32(item)]
        items[np.uint64(likely)] = item
        likely += (state.marks[np.uint32(item)] != 0) & ((slot > 0) | (slot <= -len(transactions)))
    mark(state.marks, second, 0)
    # Second pass: the exact test.
    mark(state.marks, transactions, 1)
    for item in items[:likely]:
        slot = state.slot_of[item]
        if slot > 0:
            belongs = has_bit(table.itemsets[state.cursor[0].depth], slot - 1)
        else:
            belongs = _all_contain(state, transactions, item)
            same_head &= not belongs
        items[count] = item
        count += belongs
    mark(state.marks, transactions, 0)
    state.cursor[0].work += 2 * len(transactions) + len(tested) + len(second)
    return count, same_head


@step
def _list_ids(bits: Bits, ids: Ints, listed: Ints) -> int:
    count = list_members(bits, listed)
    for at in range(count):
        listed[at] = ids[np.uint32(listed[at])]
    return count


@step
def report(state: SearchState, table: Table, top: TopList, size: int) -> bool:
    """Offers the concept of the deepest node, which has `size` transactions. False if it has a later head."""
    cursor = state.cursor[0]
    cursor.work += 4 * NODE_WORK
    bits, chunks, same_head = table.transactions[cursor.depth], free_chunks(top), True
    bits_are_objects = not state.grows_extent and cursor.transactions == len(state.transactions.weights)
    # If even the next head is in fewer transactions, no later item can belong, and the itemset is closed.
    if bits_are_objects and (cursor.head == cursor.end or state.slot_of[state.heads[cursor.head]] > -size):
        transactions = state.closed_transactions[:0]
        count = _list_ids(table.itemsets[cursor.depth], state.item_ids, state.closed_items)
    else:
        listed = _list_ids(bits, state.transaction_ids, state.closed_transactions)
        transactions = state.closed_transactions[:listed]
        count, same_head = _shared_items(state, table, transactions)
    items = state.closed_items[:count]
    extent, intent = (items, transactions) if state.grows_extent else (transactions, items)
    packed = pack_bits(bits, chunks) if bits_are_objects else pack(extent, chunks, 0)
    cursor.work += 2 * packed
    offer(top, packed, intent)
    return same_head
