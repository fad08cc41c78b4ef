"""One node of the enumeration tree, with the prunings of section 6.3.

A node's candidates are the items that share enough with the whole node, which is a stricter test than being
adjacent to each of its items.
"""

import numpy as np

from sidelight.concepts.bits import NONE, ONE, add_bit, count_shared, has_bit, list_members, remove_bit, weigh
from sidelight.concepts.closure import report
from sidelight.concepts.heads import SLACK, floors
from sidelight.concepts.instructions import lowest_bit, popcount
from sidelight.concepts.lists import sort_by_count
from sidelight.concepts.shortlist import Shortlist
from sidelight.concepts.state import FEWEST_HOLDERS, NODE_WORK, Table, Walk
from sidelight.jit import Bits, Floats, step

# Looking at one holder is taken to cost as much as this many of candidates³ × words.
NARROWING_COST = 500

# A floor; how many members surely reach it; and how many surely do not. Equal weights leave no doubt.
Need = tuple[float, int, int]


@step
def _need(floor: float, fewest: int, lightest: float, heaviest: float) -> Need:
    enough, needed = min(max(floor / lightest, fewest), 2.0**40), min(max(floor / heaviest, fewest), 2.0**40)
    return floor, int(np.ceil(enough)), int(np.ceil(needed)) - 1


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
def _narrow(walk: Walk, members: Bits, lines: Bits, within: Bits, weights: Floats, need: Need) -> int:
    """Drops the members whose lines share too little with `within`. Returns how many there were."""
    floor, enough, too_few = need
    seen, counts = 0, walk.counts
    for word in range(len(members)):
        bits, kept = members[word], NONE
        seen += popcount(bits)
        while bits:
            member = np.uint64(64 * word + lowest_bit(bits))
            shared = counts[member] = count_shared(lines[member], within)
            kept |= (bits & ~(bits - ONE)) * np.uint64(shared > too_few)
            bits &= bits - ONE
        members[word] = kept
    walk.at[0].work += seen * (3 + len(within))
    if enough > too_few + 1:
        size, total = count_shared(within, within), weigh(within, within, NONE, weights) * (1 + SLACK)
        for unsure in walk.unsorted[: list_members(members, walk.unsorted)]:
            if counts[unsure] < enough:
                mostly = 2 * counts[unsure] > size  # Then what it lacks is quicker to add up.
                weight = weigh(within, lines[unsure], ~NONE if mostly else NONE, weights)
                walk.at[0].work += min(counts[unsure], size - counts[unsure])
                if (total - weight if mostly else weight) < floor:
                    remove_bit(members, unsure)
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
    need = _need(lacking, 1, at.lightest_item, at.heaviest_item)
    _narrow(walk, holders, table.rows, candidates, walk.item_weights, need)


@step
def _weigh_holders(walk: Walk, table: Table) -> tuple[int, float]:
    at = walk.at[0]
    holders = table.holders[at.depth]
    size = count_shared(holders, holders)
    at.work += NODE_WORK + len(holders)
    if at.lightest_holder == at.heaviest_holder:
        return size, size * at.lightest_holder
    at.work += size
    return size, weigh(holders, holders, NONE, walk.holder_weights)


@step
def _close(walk: Walk, table: Table, size: int) -> bool:
    """The node takes in the items that all its holders have. False if one of them is no candidate."""
    depth = walk.at[0].depth
    holders, chosen, candidates = table.holders[depth], table.chosen[depth], table.open[depth]
    first, last = 0, len(holders) - 1  # Two holders rule out most items.
    while not holders[first]:
        first += 1
    while not holders[last]:
        last -= 1
    first, last = 64 * first + lowest_bit(holders[first]), 64 * last + lowest_bit(holders[last])
    for word in range(len(chosen)):
        bits = table.rows[first, word] & table.rows[last, word] & ~chosen[word]
        while bits:
            item = 64 * word + lowest_bit(bits)
            bits &= bits - ONE
            if count_shared(table.columns[item], holders) == size:
                if not has_bit(candidates, item):  # Pruning 4
                    return False
                add_bit(chosen, item)
                remove_bit(candidates, item)  # Pruning 3
                walk.nodes[depth].weight += walk.item_weights[item]
    return True


@step
def _narrow_candidates(walk: Walk, table: Table, floor: float) -> tuple[int, int, float]:
    """Pruning 1, for all children at once. Returns how many stay, how many go, and the weight that stays."""
    at = walk.at[0]
    holders, candidates = table.holders[at.depth], table.open[at.depth]
    need = _need(floor, FEWEST_HOLDERS, at.lightest_holder, at.heaviest_holder)
    seen = _narrow(walk, candidates, table.columns, holders, walk.holder_weights, need)
    kept, weight = list_members(candidates, walk.unsorted), 0.0
    for item in walk.unsorted[:kept]:
        weight += walk.item_weights[item]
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
        if size < FEWEST_HOLDERS or total < holder_floor or not _close(walk, table, size):
            return False
        kept, dropped, weight = _narrow_candidates(walk, table, holder_floor)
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
