"""One node of the enumeration tree, with the prunings of section 6.3.

A node's candidates are the items that share enough with the whole node, which is a stricter test than being
adjacent to each of its items.
"""

import numpy as np

from sidelight.concepts.bits import (
    NONE,
    ONE,
    add_bit,
    count_shared,
    covers,
    deciding_counts,
    has_bit,
    list_members,
    remove_bit,
    two_members,
    weigh_shared,
)
from sidelight.concepts.closure import report
from sidelight.concepts.heads import floors
from sidelight.concepts.instructions import lowest_bit, popcount
from sidelight.concepts.lists import sort_by_count
from sidelight.concepts.shortlist import Shortlist
from sidelight.concepts.state import FEWEST_HOLDERS, NODE_WORK, Table, Walk
from sidelight.jit import Bits, Ints, step

# Looking at one holder is taken to cost as much as this many of candidates³ × words.
NARROWING_COST = 500


@step
def _keep_to_new(walk: Walk, table: Table) -> bool:
    """When resuming, a node needs a new holder, and so does each of its candidates."""
    at = walk.at[0]
    offered, found = table.scratch, False
    offered[:] = NONE
    for holder in range(at.first_new_holder, at.holders):
        if has_bit(table.holders[at.depth], holder):
            found = True
            for word in range(len(offered)):
                offered[word] |= table.rows[holder, word]
    for word in range(len(offered)):
        table.open[at.depth, word] &= offered[word]
    at.work += at.holders - at.first_new_holder
    return found


@step
def _narrow(members: Bits, lines: Bits, counts: Ints, within: Bits, too_few: int) -> int:
    """Drops the members whose lines have too few of `within`. Returns how many there were."""
    seen = 0
    for word in range(len(members)):
        bits, kept = members[word], NONE
        seen += popcount(bits)
        while bits:
            member = np.uint64(64 * word + lowest_bit(bits))
            # Most tables are one word across, and then a loop would cost more than its body.
            shared = (
                count_shared(lines[member], within)
                if len(within) > 1
                else popcount(lines[member, 0] & within[0])
            )
            counts[member] = shared
            kept |= (bits & ~(bits - ONE)) * np.uint64(shared > too_few)
            bits &= bits - ONE
        members[word] = kept
    return seen


@step
def _narrow_holders(walk: Walk, table: Table, lacking: float) -> None:
    """Drops the holders whose candidates weigh less than the node lacks."""
    at = walk.at[0]
    holders, candidates = table.holders[at.depth], table.open[at.depth]
    # With few candidates and many holders, the nodes that this could save cost less than it does.
    saving = float(count_shared(candidates, candidates)) ** 3 * len(holders)
    if saving < NARROWING_COST * count_shared(holders, holders):
        return
    enough, too_few = deciding_counts(lacking, 1, at.lightest_item, at.heaviest_item)
    at.work += _narrow(holders, table.rows, walk.holder_counts, candidates, too_few) * (2 + len(candidates))
    if enough > too_few + 1:
        for holder in walk.closed_holders[: list_members(holders, walk.closed_holders)]:
            if (
                walk.holder_counts[holder] < enough
                and weigh_shared(table.rows[holder], candidates, walk.item_weights, False, 0.0) < lacking
            ):
                remove_bit(holders, holder)


@step
def _weigh_holders(walk: Walk, table: Table) -> tuple[int, float]:
    at = walk.at[0]
    holders = table.holders[at.depth]
    size = count_shared(holders, holders)
    at.work += NODE_WORK + len(holders)
    if at.lightest_holder == at.heaviest_holder:
        return size, size * at.lightest_holder
    at.work += size
    return size, weigh_shared(holders, holders, walk.holder_weights, False, 0.0)


@step
def _close(walk: Walk, table: Table) -> bool:
    """The node takes in the items that all its holders have. False if one of them is no candidate."""
    depth = walk.at[0].depth
    holders, chosen, candidates = table.holders[depth], table.chosen[depth], table.open[depth]
    first, last = two_members(holders)
    for word in range(len(chosen)):
        bits = table.rows[first, word] & table.rows[last, word] & ~chosen[word]
        while bits:
            item = 64 * word + lowest_bit(bits)
            bits &= bits - ONE
            if covers(table.columns[item], holders):
                if not has_bit(candidates, item):  # Pruning 4
                    return False
                add_bit(chosen, item)
                remove_bit(candidates, item)  # Pruning 3
                walk.nodes[depth].weight += walk.item_weights[item]
    return True


@step
def _narrow_candidates(
    walk: Walk, table: Table, size: int, total: float, floor: float
) -> tuple[int, int, float]:
    """Pruning 1, for all children at once. Lists the candidates that stay in `unsorted`.

    Returns how many stay, how many were dropped, and the weight of those that stay.
    """
    at = walk.at[0]
    holders, candidates = table.holders[at.depth], table.open[at.depth]
    enough, too_few = deciding_counts(floor, FEWEST_HOLDERS, at.lightest_holder, at.heaviest_holder)
    seen = _narrow(candidates, table.columns, walk.counts, holders, too_few)
    at.work += seen * (3 + len(holders))
    kept, weight = 0, 0.0
    for item in walk.unsorted[: list_members(candidates, walk.unsorted)]:
        shared = walk.counts[item]
        if shared < enough:
            at.work += min(shared, size - shared)
            if (
                weigh_shared(table.columns[item], holders, walk.holder_weights, 2 * shared > size, total)
                < floor
            ):
                remove_bit(candidates, item)
                continue
        walk.unsorted[kept] = item
        weight += walk.item_weights[item]
        kept += 1
    return kept, seen - kept, weight


@step
def visit(walk: Walk, table: Table, best: Shortlist) -> bool:
    """Narrows the deepest node, offers its concept and lists its children. False if it needs no children."""
    at = walk.at[0]
    node = walk.nodes[at.depth]
    item_floor, holder_floor = floors(walk, best)
    while True:
        if node.weight < item_floor:
            _narrow_holders(walk, table, item_floor - node.weight)
        # Only now: the table lacks the items of old holders alone, so it could not close a node of those.
        if at.first_new_holder and not _keep_to_new(walk, table):
            return False
        size, total = _weigh_holders(walk, table)
        if size < FEWEST_HOLDERS or total < holder_floor or not _close(walk, table):
            return False
        kept, dropped, weight = _narrow_candidates(walk, table, size, total, holder_floor)
        if node.weight + weight < item_floor:  # Pruning 5
            return False
        # Fewer candidates may leave more holders short of the floor.
        if node.weight >= item_floor or 4 * dropped <= kept:
            break
    if node.weight >= item_floor and node.weight > 0 and not report(walk, table, best, size):  # Pruning 2
        return False
    node.next = walk.nodes[at.depth - 1].end if at.depth else 0
    node.end, node.open_weight = node.next + kept, 0.0
    sort_by_count(walk.unsorted[:kept], walk.counts, walk.histogram, walk.branches[node.next :])
    table.open[at.depth][:] = NONE
    return True


@step
def branch(walk: Walk, table: Table, best: Shortlist) -> None:
    """Goes down to the deepest node's next child, which may add the candidates of the children before it."""
    at = walk.at[0]
    depth = at.depth
    node = walk.nodes[depth]
    item = walk.branches[node.next]
    weight = node.weight + walk.item_weights[item]
    if weight + node.open_weight >= floors(walk, best)[0]:  # Pruning 5
        for word in range(table.holders.shape[1]):
            table.holders[depth + 1, word] = table.holders[depth, word] & table.columns[item, word]
        for word in range(table.open.shape[1]):
            table.open[depth + 1, word] = table.open[depth, word]
            table.chosen[depth + 1, word] = table.chosen[depth, word]
        add_bit(table.chosen[depth + 1], item)
        walk.nodes[depth + 1].weight = weight
        at.depth, at.fresh = depth + 1, True
    add_bit(table.open[depth], item)
    node.open_weight += walk.item_weights[item]
    node.next += 1
