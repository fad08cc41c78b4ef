"""The tables of bit sets in which the search goes on below a head."""

import numpy as np

from sidelight.concepts.bits import NONE, ONE, add_bit, fill_bits, remove_bit
from sidelight.concepts.heads import earlier_items
from sidelight.concepts.lists import partners_of
from sidelight.concepts.state import NODE_WORK, Table, Walk
from sidelight.jit import Bits, Floats, step, view


@view
def _grid(flat: Bits, height: int, width: int) -> Bits:
    return flat[: height * width].reshape(height, width)


@step
def lay_out_table(walk: Walk) -> Table:
    items, holders, bits = walk.at[0].items, walk.at[0].holders, walk.bits
    across, down, depths = (items + 63) >> 6, (holders + 63) >> 6, min(items, holders) + 1
    return Table(
        _grid(bits[0], holders, across),
        _grid(bits[1], items, down),
        _grid(bits[2], depths, down),
        _grid(bits[3], depths, across),
        _grid(bits[4], depths, across),
        bits[5, :across],
    )


@step
def _extremes(weights: Floats) -> tuple[float, float]:
    lightest = heaviest = weights[0]
    for weight in weights:
        if not lightest <= weight <= heaviest:
            lightest, heaviest = min(lightest, weight), max(heaviest, weight)
    return lightest, heaviest


@step
def begin_table(walk: Walk, table: Table) -> None:
    """An empty table, and its first node: no item yet, and all as candidates."""
    at = walk.at[0]
    for item in range(at.items):
        walk.place[walk.item_ids[item]] = item + 1
        walk.item_weights[item] = walk.items.weights[walk.item_ids[item]]
    at.lightest_item, at.heaviest_item = _extremes(walk.item_weights[: at.items])
    at.lightest_holder, at.heaviest_holder = _extremes(walk.holder_weights[: at.holders])
    walk.bits[0, : table.rows.size] = NONE
    walk.bits[1, : table.columns.size] = NONE
    fill_bits(table.holders[0], at.holders)
    fill_bits(table.open[0], at.items)
    fill_bits(table.chosen[0], 0)
    walk.nodes[0].weight = 0.0
    at.depth, at.fresh = 0, True
    at.work += NODE_WORK + (table.rows.size + table.columns.size) // 4


@step
def fill_opening_table(walk: Walk, table: Table) -> None:
    for item in range(walk.at[0].items):
        column, bit = table.columns[item], ONE << np.uint64(item)
        for holder in partners_of(walk.items, walk.item_ids[item]):
            table.rows[np.uint32(holder), 0] |= bit
            add_bit(column, holder)
        walk.at[0].work += len(partners_of(walk.items, walk.item_ids[item]))


@step
def fill_head_table(walk: Walk, table: Table) -> None:
    """The head is item 0, and is in the first node."""
    at = walk.at[0]
    for holder in range(at.holders):
        row, others = table.rows[holder], earlier_items(walk, walk.holder_ids[holder])
        for other in others:
            # What is not in the table stands for the head, which every holder has: a branch would cost more.
            item = max(walk.place[np.uint32(other)] - 1, 0)
            add_bit(row, item)
            add_bit(table.columns[np.uint32(item)], holder)
        at.work += 4 + 2 * len(others)
    remove_bit(table.open[0], 0)
    add_bit(table.chosen[0], 0)
    walk.nodes[0].weight = walk.item_weights[0]
