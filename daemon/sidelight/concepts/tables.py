"""A head's projected database as a table of bit sets, held both by row and by column."""

import numpy as np

from sidelight.concepts.bits import NONE, ONE, add_bit, fill_bits, remove_bit
from sidelight.concepts.heads import prefix_of
from sidelight.concepts.lists import row_of
from sidelight.concepts.state import NODE_WORK, SearchState, Table
from sidelight.jit import Bits, Floats, step, view


@view
def _grid(flat: Bits, height: int, width: int) -> Bits:
    return flat[: height * width].reshape(height, width)


@step
def lay_out_table(state: SearchState) -> Table:
    items, transactions, bits = state.cursor[0].items, state.cursor[0].transactions, state.bits
    item_words, transaction_words, depths = (
        (items + 63) >> 6,
        (transactions + 63) >> 6,
        min(items, transactions) + 1,
    )
    return Table(
        _grid(bits[0], transactions, item_words),
        _grid(bits[1], items, transaction_words),
        _grid(bits[2], depths, transaction_words),
        _grid(bits[3], depths, item_words),
        _grid(bits[4], depths, item_words),
        bits[5, :item_words],
    )


@step
def _extremes(weights: Floats) -> tuple[float, float]:
    lightest = heaviest = weights[0]
    for weight in weights:
        if not lightest <= weight <= heaviest:
            lightest, heaviest = min(lightest, weight), max(heaviest, weight)
    return lightest, heaviest


@step
def begin_table(state: SearchState, table: Table) -> None:
    """Clears the table and sets up its root node, with an empty itemset and every item a candidate."""
    cursor = state.cursor[0]
    for item in range(cursor.items):
        state.slot_of[state.item_ids[item]] = item + 1
        state.item_weights[item] = state.items.weights[state.item_ids[item]]
    cursor.min_item_weight, cursor.max_item_weight = _extremes(state.item_weights[: cursor.items])
    cursor.min_transaction_weight, cursor.max_transaction_weight = _extremes(
        state.transaction_weights[: cursor.transactions]
    )
    state.bits[0, : table.rows.size] = NONE
    state.bits[1, : table.columns.size] = NONE
    fill_bits(table.transactions[0], cursor.transactions)
    fill_bits(table.candidates[0], cursor.items)
    fill_bits(table.itemsets[0], 0)
    state.nodes[0].weight = 0.0
    cursor.depth, cursor.needs_visit = 0, True
    cursor.work += NODE_WORK + (table.rows.size + table.columns.size) // 4


@step
def fill_dense_table(state: SearchState, table: Table) -> None:
    for item in range(state.cursor[0].items):
        column, bit = table.columns[item], ONE << np.uint64(item)
        for transaction in row_of(state.items, state.item_ids[item]):
            table.rows[np.uint32(transaction), 0] |= bit
            add_bit(column, transaction)
        state.cursor[0].work += len(row_of(state.items, state.item_ids[item]))


@step
def fill_head_table(state: SearchState, table: Table) -> None:
    """The head is item 0, and is in the root's itemset."""
    cursor = state.cursor[0]
    for transaction in range(cursor.transactions):
        row, others = table.rows[transaction], prefix_of(state, state.transaction_ids[transaction])
        for other in others:
            # An item outside the table sets the head's bit, which is harmless and saves a branch.
            item = max(state.slot_of[np.uint32(other)] - 1, 0)
            add_bit(row, item)
            add_bit(table.columns[np.uint32(item)], transaction)
        cursor.work += 4 + 2 * len(others)
    remove_bit(table.candidates[0], 0)
    add_bit(table.itemsets[0], 0)
    state.nodes[0].weight = state.item_weights[0]
