"""Concepts with a single holder. The tree would come by each many times, so it leaves them to the end."""

from sidelight.concepts.heads import floors
from sidelight.concepts.lists import count_marked, mark, partners_of
from sidelight.concepts.packed import pack
from sidelight.concepts.shortlist import Shortlist, free_chunks, offer
from sidelight.concepts.state import Walk
from sidelight.jit import step


@step
def has_lone_holders_left(walk: Walk, best: Shortlist) -> bool:
    at = walk.at[0]
    return bool(at.lone < len(walk.holders.weights) and at.heaviest_of_all >= floors(walk, best)[1])


@step
def offer_lone_holder(walk: Walk, best: Shortlist) -> None:
    """The next holder and all its items are a concept, unless another holder has them too."""
    at = walk.at[0]
    holder, items = at.lone, partners_of(walk.holders, at.lone)
    at.lone += 1
    at.work += 1
    item_floor, holder_floor = floors(walk, best)
    if len(items) == 0 or walk.holders.weights[holder] < holder_floor:
        return
    if (items[-1] if walk.grows_extent else holder) < walk.first_new:
        return
    weight, rarest = 0.0, items[0]
    for item in items:
        weight += walk.items.weights[item]
        if len(partners_of(walk.items, item)) < len(partners_of(walk.items, rarest)):
            rarest = item
    at.work += 2 * len(items)
    if weight < item_floor:
        return
    holders = 0
    mark(walk.marks, items, 1)
    for other in partners_of(walk.items, rarest):
        at.work += 4 + len(partners_of(walk.holders, other))
        holders += count_marked(walk.marks, partners_of(walk.holders, other)) == len(items)
        if holders > 1:
            break
    mark(walk.marks, items, 0)
    if holders == 1:
        walk.closed_holders[0], alone = holder, walk.closed_holders[:1]
        extent, intent = (items, alone) if walk.grows_extent else (alone, items)
        offer(best, pack(extent, free_chunks(best), 0), intent)
