"""The Top-N δ-valid concept search of Okubo and Haraguchi (2011), written once for both directions.

It grows a set of *items*, and so shrinks the set of their common *holders*. In the paper's clique search
items are objects and holders are attributes; growing the intent swaps them. Each side has a floor, either
δ or the N-th extent value, and a concept is wanted when both sides reach theirs.

Each item in turn is the *head*: the last of its set in a fixed order. A head's neighbours in the graph of
section 6.2.1 are found when its turn comes, and go into a small table of bit sets, where the sets with that
head are searched depth first. The parts are in heads.py, tables.py, nodes.py, closure.py and lone.py, in that
order. paper.py has the search as published.
"""

from sidelight.concepts.heads import has_heads_left, order_heads, take_head, take_opening
from sidelight.concepts.lone import has_lone_holders_left, offer_lone_holder
from sidelight.concepts.nodes import branch, visit
from sidelight.concepts.shortlist import Shortlist, has_room, offer_known
from sidelight.concepts.state import EARLIER, Walk
from sidelight.concepts.tables import begin_table, fill_head_table, fill_opening_table, lay_out_table
from sidelight.jit import kernel

PAUSED, FULL, DONE = 0, 1, 2


@kernel
def advance(walk: Walk, best: Shortlist, allowance: int) -> tuple[int, int]:
    """Searches on for about `allowance` of work. Returns PAUSED, FULL or DONE, and the work done."""
    at = walk.at[0]
    before = at.work
    offer_known(best, walk.items if walk.grows_extent else walk.holders, walk.marks)
    while at.work - before < allowance:
        opening = at.work == 0
        if opening:
            order_heads(walk, best)
        if at.depth < 0 and not has_heads_left(walk, best):
            if not has_lone_holders_left(walk, best):
                return DONE, at.work - before
            if not has_room(best):
                return FULL, at.work - before
            offer_lone_holder(walk, best)
            continue
        if at.depth < 0 and not (take_opening(walk) if opening else take_head(walk, best)):
            continue
        table = lay_out_table(walk)
        if at.depth < 0:
            begin_table(walk, table)
            if opening:
                fill_opening_table(walk, table)
            else:
                fill_head_table(walk, table)
        while at.depth >= 0 and at.work - before < allowance:
            if at.fresh:
                if not has_room(best):
                    return FULL, at.work - before
                at.fresh = False
                at.depth -= not visit(walk, table, best)
            elif walk.nodes[at.depth].next < walk.nodes[at.depth].end:
                branch(walk, table, best)
            else:
                at.depth -= 1
        if at.depth < 0:
            for item in walk.item_ids[: at.items]:
                walk.place[item] = EARLIER
    return PAUSED, at.work - before
