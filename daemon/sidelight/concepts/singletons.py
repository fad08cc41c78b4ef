"""Concepts with a single transaction. The tree would reach each many times, so they are added at the end."""

from sidelight.concepts.heads import thresholds
from sidelight.concepts.lists import count_marked, mark, row_of
from sidelight.concepts.packed import pack
from sidelight.concepts.state import SearchState
from sidelight.concepts.top_list import TopList, free_chunks, offer
from sidelight.jit import step


@step
def has_singletons_left(state: SearchState, top: TopList) -> bool:
    cursor = state.cursor[0]
    return bool(
        cursor.next_singleton < len(state.transactions.weights)
        and cursor.max_weight_overall >= thresholds(state, top)[1]
    )


@step
def offer_singleton(state: SearchState, top: TopList) -> None:
    """The next transaction and its items are a concept, unless another transaction contains it."""
    cursor = state.cursor[0]
    transaction, items = cursor.next_singleton, row_of(state.transactions, cursor.next_singleton)
    cursor.next_singleton += 1
    cursor.work += 1
    min_weight, min_support = thresholds(state, top)
    if len(items) == 0 or state.transactions.weights[transaction] < min_support:
        return
    if (items[-1] if state.grows_extent else transaction) < state.first_new:
        return
    weight, rarest = 0.0, items[0]
    for item in items:
        weight += state.items.weights[item]
        if len(row_of(state.items, item)) < len(row_of(state.items, rarest)):
            rarest = item
    cursor.work += 2 * len(items)
    if weight < min_weight:
        return
    containing = 0
    mark(state.marks, items, 1)
    for other in row_of(state.items, rarest):
        cursor.work += 4 + len(row_of(state.transactions, other))
        containing += count_marked(state.marks, row_of(state.transactions, other)) == len(items)
        if containing > 1:
            break
    mark(state.marks, items, 0)
    if containing == 1:
        state.closed_transactions[0], alone = transaction, state.closed_transactions[:1]
        extent, intent = (items, alone) if state.grows_extent else (alone, items)
        offer(top, pack(extent, free_chunks(top), 0), intent)
