"""From a node to its concept. Later items are in no table yet, so the sparse context tells which belong."""

import numpy as np

from sidelight.concepts.bits import has_bit, list_members
from sidelight.concepts.lists import count_marked, mark, partners_of
from sidelight.concepts.packed import pack, pack_bits
from sidelight.concepts.shortlist import Shortlist, free_chunks, offer
from sidelight.concepts.state import NODE_WORK, Table, Walk
from sidelight.jit import Bits, Ints, step

SAMPLE = 4


@step
def _short_holder(walk: Walk, holders: Ints) -> int:
    """Any one holder has all the common items, and a short list is the quickest to sift."""
    chosen = holders[0]
    for holder in holders[1:SAMPLE]:
        shorter = len(partners_of(walk.holders, holder)) < len(partners_of(walk.holders, chosen))
        chosen = holder if shorter else chosen
    return int(chosen)


@step
def _all_hold(walk: Walk, holders: Ints, item: int) -> bool:
    """The holders must be marked."""
    walk.at[0].work += len(partners_of(walk.items, item)) // 2
    return count_marked(walk.marks, partners_of(walk.items, item)) == len(holders)


@step
def share_a_later_item(walk: Walk, holders: Ints) -> bool:
    sifted, shared = partners_of(walk.holders, _short_holder(walk, holders)), False
    mark(walk.marks, holders, 1)
    index = len(sifted)
    while index and not shared:  # From the end, because of equal items the last is the latest.
        index -= 1
        item = sifted[index]
        shared = walk.place[np.uint32(item)] <= -len(holders) and _all_hold(walk, holders, item)
    mark(walk.marks, holders, 0)
    walk.at[0].work += len(sifted) - index
    return shared


@step
def _shared_items(walk: Walk, table: Table, holders: Ints) -> tuple[int, bool]:
    """Lists all the items that the holders share. Returns how many, and whether none of them is later."""
    sifted = partners_of(walk.holders, _short_holder(walk, holders))
    sieve = partners_of(walk.holders, _short_holder(walk, holders[len(holders) // 2 :]))
    items, likely, count, same_head = walk.closed_items, 0, 0, True
    mark(walk.marks, sieve, 1)
    for item in sifted:
        place = walk.place[np.uint32(item)]
        items[np.uint64(likely)] = item
        likely += (walk.marks[np.uint32(item)] != 0) & ((place > 0) | (place <= -len(holders)))
    mark(walk.marks, sieve, 0)
    mark(walk.marks, holders, 1)
    for item in items[:likely]:
        place = walk.place[item]
        if place > 0:
            belongs = has_bit(table.chosen[walk.at[0].depth], place - 1)
        else:
            belongs = _all_hold(walk, holders, item)
            same_head &= not belongs
        items[count] = item
        count += belongs
    mark(walk.marks, holders, 0)
    walk.at[0].work += 2 * len(holders) + len(sifted) + len(sieve)
    return count, same_head


@step
def _list_ids(bits: Bits, ids: Ints, listed: Ints) -> int:
    count = list_members(bits, listed)
    for at in range(count):
        listed[at] = ids[np.uint32(listed[at])]
    return count


@step
def report(walk: Walk, table: Table, best: Shortlist, size: int) -> bool:
    """Offers the concept of the deepest node, which has `size` holders. False if it has a later head."""
    at = walk.at[0]
    at.work += 4 * NODE_WORK
    bits, chunks, same_head = table.holders[at.depth], free_chunks(best), True
    bits_are_objects = not walk.grows_extent and at.holders == len(walk.holders.weights)
    # No later item has more holders than the next head.
    if bits_are_objects and (at.head == at.end or walk.place[walk.heads[at.head]] > -size):
        holders = walk.closed_holders[:0]
        count = _list_ids(table.chosen[at.depth], walk.item_ids, walk.closed_items)
    else:
        holders = walk.closed_holders[: _list_ids(bits, walk.holder_ids, walk.closed_holders)]
        count, same_head = _shared_items(walk, table, holders)
    items = walk.closed_items[:count]
    extent, intent = (items, holders) if walk.grows_extent else (holders, items)
    packed = pack_bits(bits, chunks) if bits_are_objects else pack(extent, chunks, 0)
    at.work += 2 * packed
    offer(best, packed, intent)
    return same_head
