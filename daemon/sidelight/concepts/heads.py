"""The top level of the search: each head in turn, with its row of the graph of section 6.2.1.

The whole graph would be quadratic in size, so a row is computed from the sparse context when it is needed.
"""

import numpy as np

from sidelight.concepts.closure import share_a_later_item
from sidelight.concepts.lists import row_of, sort_by_count
from sidelight.concepts.state import DENSE_ITEMS, MIN_TRANSACTIONS, NODE_WORK, NOT_IN_TABLE, SearchState
from sidelight.concepts.top_list import TopList
from sidelight.jit import Ints, step, view

# Pruning sums weights in no fixed order, so its thresholds are lowered by far more than the rounding error.
ROUNDING_SLACK = 1e-9
# Items that are in at least 1/16 of the transactions share the first, dense table.
DENSE_SUPPORT_DIVISOR = 16
# `shared_support` is summed in fixed point, scaled so that this is the least support.
FULL_SUPPORT = 1 << 30


@step
def thresholds(state: SearchState, top: TopList) -> tuple[float, float]:
    """The least itemset weight and the least support of a concept that can enter the list."""
    extent, intent = top.totals[0].nth_value * (1 - ROUNDING_SLACK), top.delta * (1 - ROUNDING_SLACK)
    return (extent, intent) if state.grows_extent else (intent, extent)


@step
def _is_frequent(state: SearchState, item: int, min_support: float) -> bool:
    """Pruning 1 for one item, by an upper bound on its support. On resuming, it needs a new transaction."""
    transactions = row_of(state.items, item)
    most_support = len(transactions) * state.cursor[0].max_weight_overall
    if len(transactions) < MIN_TRANSACTIONS or most_support < min_support:
        return False
    return bool(state.grows_extent or transactions[-1] >= state.first_new)


@step
def order_heads(state: SearchState, top: TopList) -> None:
    """The most frequent items come first: they have few candidates, and raise the N-th value early."""
    cursor = state.cursor[0]
    heaviest = 0.0
    for transaction, weight in enumerate(state.transactions.weights):
        prefix = state.prefixes[transaction]
        prefix.start = prefix.end = state.transactions.starts[transaction]
        prefix.weight, prefix.prefix_weight = weight, 0.0
        heaviest = max(heaviest, weight)
    cursor.max_weight_overall, cursor.depth = heaviest, -1
    min_support = thresholds(state, top)[1]
    count = old = 0
    for item in range(len(state.items.weights)):
        wanted = _is_frequent(state, item, min_support)
        state.scratch[count], state.counts[item] = item, len(row_of(state.items, item))
        state.slot_of[item] = -state.counts[item] if wanted else NOT_IN_TABLE
        count += wanted
        old += wanted and state.grows_extent and item < state.first_new
    # A resumed clique search puts the new objects last, and only those become heads.
    for start, end in ((0, old), (old, count)):
        sort_by_count(state.scratch[start:end], state.counts, state.histogram, state.heads[start:])
    for item in state.heads[:old]:
        state.slot_of[item] = NOT_IN_TABLE
    cursor.first_head, cursor.head, cursor.end = old, old, count
    cursor.work += NODE_WORK + len(state.items.weights) + len(state.transactions.weights)


@step
def has_heads_left(state: SearchState, top: TopList) -> bool:
    """Pruning 1: as the least support rises, the last heads become infrequent."""
    cursor = state.cursor[0]
    min_support = thresholds(state, top)[1]
    while cursor.head < cursor.end and not _is_frequent(state, state.heads[cursor.end - 1], min_support):
        cursor.end -= 1
    return bool(cursor.head < cursor.end)


@step
def take_dense_heads(state: SearchState) -> bool:
    """The most frequent heads share one table, since a table for each would be hardly smaller."""
    cursor = state.cursor[0]
    if state.grows_extent and state.first_new:
        return False
    cursor.items = 0
    cursor.transactions = len(state.transactions.weights)
    cursor.first_new_transaction = state.first_new
    for head in state.heads[: min(DENSE_ITEMS, cursor.end)]:
        if len(row_of(state.items, head)) * DENSE_SUPPORT_DIVISOR >= cursor.transactions:
            state.item_ids[cursor.items] = head
            cursor.head = cursor.items = cursor.items + 1
    for transaction in range(cursor.transactions if cursor.items else 0):
        state.transaction_ids[transaction] = transaction
        state.transaction_weights[transaction] = state.transactions.weights[transaction]
    return bool(cursor.items)


@view
def prefix_of(state: SearchState, transaction: int) -> Ints:
    """The transaction's items before the current head, which is the last of its prefix."""
    prefix = state.prefixes[np.uint32(transaction)]
    return state.prefix_items[prefix.start : prefix.end - 1]


@step
def _select_transactions(state: SearchState, head: int, min_weight: float) -> float:
    """Appends the head to its transactions' prefixes, and selects those whose prefix is heavy enough.

    Returns their total weight.
    """
    cursor, transactions, weight = state.cursor[0], row_of(state.items, head), state.items.weights[head]
    count, old, total = 0, 0, 0.0
    first_new = 0 if state.grows_extent else state.first_new
    for transaction in transactions:
        prefix = state.prefixes[np.uint32(transaction)]
        state.prefix_items[np.uint64(prefix.end)] = head
        prefix.end += 1
        prefix.prefix_weight += weight
        # Written without a branch, which the processor would often mispredict.
        stays = prefix.prefix_weight >= min_weight
        state.transaction_ids[np.uint64(count)] = transaction
        state.transaction_weights[np.uint64(count)] = prefix.weight
        total += prefix.weight * stays
        old += stays & (transaction < first_new)
        count += stays
    cursor.transactions, cursor.first_new_transaction = count, old
    cursor.work += NODE_WORK + 4 * len(transactions)
    return total


@step
def _select_neighbours(state: SearchState, head: int, min_support: float) -> float:
    """Selects the head and the earlier items that are frequent together with it. Returns their weight."""
    cursor, shared_support = state.cursor[0], state.shared_support
    # With few earlier heads, scanning them all afterwards is quicker than tracking which were seen.
    tracks_seen, seen, work = cursor.head > 16 * cursor.transactions, 0, 0
    for index in range(cursor.transactions):
        # Capped, and compared with > below, so that one transaction alone never makes an item frequent.
        weight = state.transaction_weights[index]
        share = FULL_SUPPORT if weight >= min_support else int(weight / min_support * FULL_SUPPORT) + 1
        items = prefix_of(state, state.transaction_ids[index])
        if tracks_seen:
            for item in items:
                state.scratch[np.uint64(seen)] = item
                seen += shared_support[np.uint32(item)] == 0
                shared_support[np.uint32(item)] += share
        else:
            for item in items:
                shared_support[np.uint32(item)] += share
        work += 4 + len(items)
    others = state.scratch[:seen] if tracks_seen else state.heads[: cursor.head]
    state.item_ids[0], count, total = head, 1, state.items.weights[head]
    for item in others:
        state.item_ids[np.uint64(count)] = item
        count += shared_support[np.uint32(item)] > FULL_SUPPORT
        shared_support[np.uint32(item)] = 0
    for item in state.item_ids[1:count]:
        total += state.items.weights[item]
    cursor.items = count
    cursor.work += work + len(others)
    return float(total)


@step
def take_head(state: SearchState, top: TopList) -> bool:
    """Selects the transactions and items of the next head's table. False if the head can be pruned."""
    cursor, head, weight = state.cursor[0], state.heads[state.cursor[0].head], 0.0
    min_weight, min_support = thresholds(state, top)
    cursor.head += 1
    # This is the head alone, unless earlier heads were in the dense table or were skipped on resuming.
    for item in state.heads[cursor.projected : cursor.head]:
        weight = _select_transactions(state, item, min_weight)
    cursor.projected, state.slot_of[head] = cursor.head, NOT_IN_TABLE
    has_new = cursor.first_new_transaction < cursor.transactions
    if cursor.transactions < MIN_TRANSACTIONS or not has_new or weight < min_support:  # Pruning 1
        return False
    if share_a_later_item(state, state.transaction_ids[: cursor.transactions]):  # Pruning 2
        return False
    return _select_neighbours(state, head, min_support) >= min_weight  # Pruning 5
