"""One node of the enumeration tree, with the prunings of section 6.3.

A node's candidates are the items that are frequent together with its whole itemset. That is stricter than the
paper's test, which is being adjacent to each of its items.
"""

import numpy as np

from sidelight.concepts.bits import (
    NONE,
    ONE,
    add_bit,
    count_shared,
    has_bit,
    list_members,
    remove_bit,
    weighted_sum,
)
from sidelight.concepts.closure import report
from sidelight.concepts.heads import ROUNDING_SLACK, thresholds
from sidelight.concepts.instructions import lowest_bit, popcount
from sidelight.concepts.lists import sort_by_count
from sidelight.concepts.state import MIN_TRANSACTIONS, NODE_WORK, SearchState, Table
from sidelight.concepts.top_list import TopList
from sidelight.jit import Bits, Floats, step

# Transactions are filtered only where candidates³ × words, a guess at the subtree's cost, is at least this
# many times their number.
FILTERING_COST = 500

# A least weight, a member count that surely reaches it, and the largest count that surely does not. Weights
# need summing only for counts between the two, which with equal weights never occur.
Threshold = tuple[float, int, int]


@step
def _threshold(least: float, fewest: int, lightest: float, heaviest: float) -> Threshold:
    enough = min(max(least / lightest, fewest), 2.0**40)
    needed = min(max(least / heaviest, fewest), 2.0**40)
    return least, int(np.ceil(enough)), int(np.ceil(needed)) - 1


@step
def _restrict_to_new(state: SearchState, table: Table) -> bool:
    """When resuming, a node must have a new transaction, and so must each of its candidates."""
    cursor = state.cursor[0]
    in_new, found = table.scratch, False
    in_new[:] = NONE
    for transaction in range(cursor.first_new_transaction, cursor.transactions):
        if has_bit(table.transactions[cursor.depth], transaction):
            found = True
            for word in range(len(in_new)):
                in_new[word] |= table.rows[transaction, word]
    for word in range(len(in_new)):
        table.candidates[cursor.depth, word] &= in_new[word]
    cursor.work += cursor.transactions - cursor.first_new_transaction
    return found


@step
def _filter(
    state: SearchState, members: Bits, bit_sets: Bits, within: Bits, weights: Floats, threshold: Threshold
) -> int:
    """Drops each member whose bit set, within `within`, weighs too little. Returns the count before that."""
    least, enough, too_few = threshold
    seen, counts = 0, state.counts
    for word in range(len(members)):
        bits, kept = members[word], NONE
        seen += popcount(bits)
        while bits:
            member = np.uint64(64 * word + lowest_bit(bits))
            shared = counts[member] = count_shared(bit_sets[member], within)
            lowest = bits & ~(bits - ONE)
            kept |= lowest * np.uint64(shared > too_few)
            bits &= bits - ONE
        members[word] = kept
    state.cursor[0].work += seen * (3 + len(within))
    if enough > too_few + 1:
        size, total = (
            count_shared(within, within),
            weighted_sum(within, within, NONE, weights) * (1 + ROUNDING_SLACK),
        )
        for unsure in state.scratch[: list_members(members, state.scratch)]:
            if counts[unsure] < enough:
                mostly = 2 * counts[unsure] > size  # Then its complement is quicker to sum.
                weight = weighted_sum(within, bit_sets[unsure], ~NONE if mostly else NONE, weights)
                state.cursor[0].work += min(counts[unsure], size - counts[unsure])
                if (total - weight if mostly else weight) < least:
                    remove_bit(members, unsure)
    return seen


@step
def _filter_transactions(state: SearchState, table: Table, lacking: float) -> None:
    """Drops the transactions whose candidates weigh less than the itemset still lacks."""
    cursor = state.cursor[0]
    transactions, candidates = table.transactions[cursor.depth], table.candidates[cursor.depth]
    saving = float(count_shared(candidates, candidates)) ** 3 * len(transactions)
    if saving < FILTERING_COST * count_shared(transactions, transactions):
        return
    threshold = _threshold(lacking, 1, cursor.min_item_weight, cursor.max_item_weight)
    _filter(state, transactions, table.rows, candidates, state.item_weights, threshold)


@step
def _support(state: SearchState, table: Table) -> tuple[int, float]:
    """The deepest node's number of transactions, and their weight."""
    cursor = state.cursor[0]
    transactions = table.transactions[cursor.depth]
    size = count_shared(transactions, transactions)
    cursor.work += NODE_WORK + len(transactions)
    if cursor.min_transaction_weight == cursor.max_transaction_weight:
        return size, size * cursor.min_transaction_weight
    cursor.work += size
    return size, weighted_sum(transactions, transactions, NONE, state.transaction_weights)


@step
def _close(state: SearchState, table: Table, size: int) -> bool:
    """Extends the itemset to its closure. False if that adds a non-candidate: another branch has it."""
    depth = state.cursor[0].depth
    transactions, chosen, candidates = (
        table.transactions[depth],
        table.itemsets[depth],
        table.candidates[depth],
    )
    first, last = 0, len(transactions) - 1  # Intersecting two transactions rules out most items.
    while not transactions[first]:
        first += 1
    while not transactions[last]:
        last -= 1
    first, last = 64 * first + lowest_bit(transactions[first]), 64 * last + lowest_bit(transactions[last])
    for word in range(len(chosen)):
        bits = table.rows[first, word] & table.rows[last, word] & ~chosen[word]
        while bits:
            item = 64 * word + lowest_bit(bits)
            bits &= bits - ONE
            if count_shared(table.columns[item], transactions) == size:
                if not has_bit(candidates, item):  # Pruning 4
                    return False
                add_bit(chosen, item)
                remove_bit(candidates, item)  # Pruning 3
                state.nodes[depth].weight += state.item_weights[item]
    return True


@step
def _filter_candidates(state: SearchState, table: Table, least: float) -> tuple[int, int, float]:
    """Pruning 1, for all children at once. Returns the counts kept and dropped, and the weight kept."""
    cursor = state.cursor[0]
    transactions, candidates = table.transactions[cursor.depth], table.candidates[cursor.depth]
    threshold = _threshold(
        least, MIN_TRANSACTIONS, cursor.min_transaction_weight, cursor.max_transaction_weight
    )
    seen = _filter(state, candidates, table.columns, transactions, state.transaction_weights, threshold)
    kept, weight = list_members(candidates, state.scratch), 0.0
    for item in state.scratch[:kept]:
        weight += state.item_weights[item]
    return kept, seen - kept, weight


@step
def visit(state: SearchState, table: Table, top: TopList) -> bool:
    """Filters and closes the deepest node, offers its concept and lists its children. False if pruned."""
    cursor = state.cursor[0]
    node = state.nodes[cursor.depth]
    min_weight, min_support = thresholds(state, top)
    while True:
        if node.weight < min_weight:
            _filter_transactions(state, table, min_weight - node.weight)
        # Before closing: the table omits items that only old transactions have, so it cannot close those.
        if cursor.first_new_transaction and not _restrict_to_new(state, table):
            return False
        size, total = _support(state, table)
        if size < MIN_TRANSACTIONS or total < min_support or not _close(state, table, size):
            return False
        kept, dropped, weight = _filter_candidates(state, table, min_support)
        if node.weight + weight < min_weight:  # Pruning 5
            return False
        # If many candidates were dropped, another round may drop more transactions.
        if node.weight >= min_weight or 4 * dropped <= kept:
            break
    if node.weight >= min_weight and node.weight > 0 and not report(state, table, top, size):  # Pruning 2
        return False
    node.next = state.nodes[cursor.depth - 1].end if cursor.depth else 0
    node.end, node.candidate_weight = node.next + kept, 0.0
    sort_by_count(state.scratch[:kept], state.counts, state.histogram, state.branches[node.next :])
    table.candidates[cursor.depth][:] = NONE
    return True


@step
def branch(state: SearchState, table: Table, top: TopList) -> None:
    """Goes down to the deepest node's next child, which may add the candidates of the children before it."""
    cursor = state.cursor[0]
    depth = cursor.depth
    node = state.nodes[depth]
    item = state.branches[node.next]
    weight = node.weight + state.item_weights[item]
    if weight + node.candidate_weight >= thresholds(state, top)[0]:  # Pruning 5
        for word in range(table.transactions.shape[1]):
            table.transactions[depth + 1, word] = table.transactions[depth, word] & table.columns[item, word]
        for word in range(table.candidates.shape[1]):
            table.candidates[depth + 1, word] = table.candidates[depth, word]
            table.itemsets[depth + 1, word] = table.itemsets[depth, word]
        add_bit(table.itemsets[depth + 1], item)
        state.nodes[depth + 1].weight = weight
        cursor.depth, cursor.needs_visit = depth + 1, True
    add_bit(table.candidates[depth], item)
    node.candidate_weight += state.item_weights[item]
    node.next += 1
