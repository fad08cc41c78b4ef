"""The top level of the search: the items in turn, each with its row of the graph of section 6.2.1.

The graph would be quadratic, so a row is found when its head's turn comes, from the sparse context.
"""

import numpy as np

from sidelight.concepts.closure import share_a_later_item
from sidelight.concepts.lists import partners_of, sort_by_count
from sidelight.concepts.shortlist import Shortlist
from sidelight.concepts.state import EARLIER, FEWEST_HOLDERS, NODE_WORK, OPENING_ITEMS, Walk
from sidelight.jit import Ints, step, view

# Pruning adds up weights in any order, so it allows for far more rounding than can occur.
SLACK = 1e-9
# The opening table takes the items that at least one holder in so many has.
OPENING_SHARE = 16
# The floor, in the whole numbers that are tallied.
FLOOR = 1 << 30


@step
def floors(walk: Walk, best: Shortlist) -> tuple[float, float]:
    """What the items of a wanted concept weigh at least, and what its holders do."""
    extent, intent = best.totals[0].floor * (1 - SLACK), best.delta * (1 - SLACK)
    return (extent, intent) if walk.grows_extent else (intent, extent)


@step
def _is_wanted(walk: Walk, item: int, holder_floor: float) -> bool:
    """Pruning 1 for one item, by its number of holders. A resumed search needs a new holder too."""
    holders = partners_of(walk.items, item)
    if len(holders) < FEWEST_HOLDERS or len(holders) * walk.at[0].heaviest_of_all < holder_floor:
        return False
    return bool(walk.grows_extent or holders[-1] >= walk.first_new)


@step
def order_heads(walk: Walk, best: Shortlist) -> None:
    """Items with many holders come first: they have few candidates, and raise the N-th value early."""
    at = walk.at[0]
    heaviest = 0.0
    for holder, weight in enumerate(walk.holders.weights):
        state = walk.by_holder[holder]
        state.start = state.end = walk.holders.starts[holder]
        state.weight, state.earlier_weight = weight, 0.0
        heaviest = max(heaviest, weight)
    at.heaviest_of_all, at.depth = heaviest, -1
    holder_floor = floors(walk, best)[1]
    count = old = 0
    for item in range(len(walk.items.weights)):
        wanted = _is_wanted(walk, item, holder_floor)
        walk.unsorted[count], walk.counts[item] = item, len(partners_of(walk.items, item))
        walk.place[item] = -walk.counts[item] if wanted else EARLIER
        count += wanted
        old += wanted and walk.grows_extent and item < walk.first_new
    # A resumed search keeps the new objects for last, and takes up only them.
    for start, end in ((0, old), (old, count)):
        sort_by_count(walk.unsorted[start:end], walk.counts, walk.histogram, walk.heads[start:])
    for item in walk.heads[:old]:
        walk.place[item] = EARLIER
    at.first_head, at.head, at.end = old, old, count
    at.work += NODE_WORK + len(walk.items.weights) + len(walk.holders.weights)


@step
def has_heads_left(walk: Walk, best: Shortlist) -> bool:
    """Pruning 1: as the floor rises, the heads at the end have too few holders."""
    at = walk.at[0]
    while at.head < at.end and not _is_wanted(walk, walk.heads[at.end - 1], floors(walk, best)[1]):
        at.end -= 1
    return bool(at.head < at.end)


@step
def take_opening(walk: Walk) -> bool:
    """The first heads share one table if each has many of the holders: their own would be hardly smaller."""
    at = walk.at[0]
    if walk.grows_extent and walk.first_new:
        return False
    at.items, at.holders, at.first_new_holder = 0, len(walk.holders.weights), walk.first_new
    for head in walk.heads[: min(OPENING_ITEMS, at.end)]:
        if len(partners_of(walk.items, head)) * OPENING_SHARE >= at.holders:
            walk.item_ids[at.items] = head
            at.head = at.items = at.items + 1
    for holder in range(at.holders if at.items else 0):
        walk.holder_ids[holder], walk.holder_weights[holder] = holder, walk.holders.weights[holder]
    return bool(at.items)


@view
def earlier_items(walk: Walk, holder: int) -> Ints:
    """Those before the head, which is the last in the holder's list."""
    state = walk.by_holder[np.uint32(holder)]
    return walk.earlier[state.start : state.end - 1]


@step
def _pick_holders(walk: Walk, head: int, item_floor: float) -> float:
    """Adds the head to its holders' lists, and picks those that then have enough. Returns their weight."""
    at, holders, weight = walk.at[0], partners_of(walk.items, head), walk.items.weights[head]
    count, old, total = 0, 0, 0.0
    first_new = 0 if walk.grows_extent else walk.first_new
    for holder in holders:
        state = walk.by_holder[np.uint32(holder)]
        walk.earlier[np.uint64(state.end)] = head
        state.end += 1
        state.earlier_weight += weight
        stays = state.earlier_weight >= item_floor
        walk.holder_ids[np.uint64(count)], walk.holder_weights[np.uint64(count)] = holder, state.weight
        total += state.weight * stays
        old += stays & (holder < first_new)
        count += stays
    at.holders, at.first_new_holder = count, old
    at.work += NODE_WORK + 4 * len(holders)
    return total


@step
def _pick_neighbours(walk: Walk, head: int, holder_floor: float) -> float:
    """The head's row of the graph: earlier items that share enough with it. Returns their weight with its."""
    at, tally = walk.at[0], walk.tally
    # With few heads so far, looking at them all afterwards is quicker than listing those met.
    lists_met, met, work = at.head > 16 * at.holders, 0, 0
    for index in range(at.holders):
        # A holder gives its share of the floor, but never more: one holder alone is not enough.
        weight = walk.holder_weights[index]
        share = FLOOR if weight >= holder_floor else int(weight / holder_floor * FLOOR) + 1
        items = earlier_items(walk, walk.holder_ids[index])
        if lists_met:
            for item in items:
                walk.unsorted[np.uint64(met)] = item
                met += tally[np.uint32(item)] == 0
                tally[np.uint32(item)] += share
        else:
            for item in items:
                tally[np.uint32(item)] += share
        work += 4 + len(items)
    others = walk.unsorted[:met] if lists_met else walk.heads[: at.head]
    walk.item_ids[0], count, total = head, 1, walk.items.weights[head]
    for item in others:
        walk.item_ids[np.uint64(count)] = item
        count += tally[np.uint32(item)] > FLOOR
        tally[np.uint32(item)] = 0
    for item in walk.item_ids[1:count]:
        total += walk.items.weights[item]
    at.items = count
    at.work += work + len(others)
    return float(total)


@step
def take_head(walk: Walk, best: Shortlist) -> bool:
    """Chooses the holders and items of the next head's table. False if it cannot hold a wanted concept."""
    at, head, weight = walk.at[0], walk.heads[walk.at[0].head], 0.0
    item_floor, holder_floor = floors(walk, best)
    at.head += 1
    for item in walk.heads[
        at.retired : at.head
    ]:  # Only the head, but for those that had no turn of their own.
        weight = _pick_holders(walk, item, item_floor)
    at.retired, walk.place[head] = at.head, EARLIER
    if at.holders < FEWEST_HOLDERS or at.first_new_holder == at.holders or weight < holder_floor:  # Pruning 1
        return False
    if share_a_later_item(walk, walk.holder_ids[: at.holders]):  # Pruning 2
        return False
    return _pick_neighbours(walk, head, holder_floor) >= item_floor  # Pruning 5
