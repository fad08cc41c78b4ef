"""The Top-N δ-valid concept search of Okubo and Haraguchi (2011), written once for both directions.

It is described in the terms of closed itemset mining. The search grows a set of *items*, which shrinks the
set of *transactions* that contain them all. An itemset's *support* is the total weight of its transactions.

    direction   items        transactions   least itemset weight   least support
    "intent"    attributes   objects        δ                      the N-th extent value so far
    "extent"    objects      attributes     the N-th extent value  δ

The second is the paper's clique search.

Items are ordered by falling support, and an itemset's *head* is its last item in that order. For each head in
turn, heads.py selects the earlier items that are frequent together with it: its neighbours in the graph of
section 6.2.1. tables.py projects the context onto those items and the head's transactions, as a *table* of
bit sets. nodes.py searches the table depth first, and closure.py turns a node into a concept. singletons.py
adds the concepts that have one transaction. "Pruning 1" to "Pruning 5" are the paper's; see paper.py.
"""

from sidelight.concepts.heads import has_heads_left, order_heads, take_dense_heads, take_head
from sidelight.concepts.nodes import branch, visit
from sidelight.concepts.singletons import has_singletons_left, offer_singleton
from sidelight.concepts.state import NOT_IN_TABLE, SearchState
from sidelight.concepts.tables import begin_table, fill_dense_table, fill_head_table, lay_out_table
from sidelight.concepts.top_list import TopList, has_room, offer_known
from sidelight.jit import kernel

PAUSED, FULL, DONE = 0, 1, 2


@kernel
def advance(state: SearchState, top: TopList, allowance: int) -> tuple[int, int]:
    """Does about `allowance` of work. Returns PAUSED, FULL (`top` needs room) or DONE, and the work done."""
    cursor = state.cursor[0]
    before = cursor.work
    offer_known(top, state.items if state.grows_extent else state.transactions, state.marks)
    while cursor.work - before < allowance:
        is_first_table = cursor.work == 0
        if is_first_table:
            order_heads(state, top)
        if cursor.depth < 0 and not has_heads_left(state, top):
            if not has_singletons_left(state, top):
                return DONE, cursor.work - before
            if not has_room(top):
                return FULL, cursor.work - before
            offer_singleton(state, top)
            continue
        if cursor.depth < 0 and not (take_dense_heads(state) if is_first_table else take_head(state, top)):
            continue
        table = lay_out_table(state)
        if cursor.depth < 0:
            begin_table(state, table)
            if is_first_table:
                fill_dense_table(state, table)
            else:
                fill_head_table(state, table)
        while cursor.depth >= 0 and cursor.work - before < allowance:
            if cursor.needs_visit:
                if not has_room(top):
                    return FULL, cursor.work - before
                cursor.needs_visit = False
                if not visit(state, table, top):
                    cursor.depth -= 1
            elif state.nodes[cursor.depth].next < state.nodes[cursor.depth].end:
                branch(state, table, top)
            else:
                cursor.depth -= 1
        if cursor.depth < 0:
            for item in state.item_ids[: cursor.items]:
                state.slot_of[item] = NOT_IN_TABLE
    return PAUSED, cursor.work - before
