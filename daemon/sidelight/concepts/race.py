"""Which direction works next.

Each wins by orders of magnitude somewhere, and δ does not tell where. So the two take turns on one list, and
the first to end has proved it right. Only counts of work decide, so the same question gets the same answer.
"""

from functools import cached_property, partial
from typing import Literal

from sidelight.concepts.checkpoint import Question
from sidelight.concepts.context import Context
from sidelight.concepts.shortlist import Shortlist
from sidelight.concepts.state import Walk

Direction = Literal["auto", "extent", "intent"]

# The direction that seems nearer its end gets this many turns for each of the other's.
LEADER_TURNS = 3
# And this many, where the other seems to need several times the work.
SURE_LEADER_TURNS, SURE_LEAD = 9, 3
# The clique search takes at least about this many times the work of its graph.
LEAST_GRAPHS = 3
# About what it takes to get one concept into the list and keep it there.
CONCEPT_WORK = 2_000


class Race:
    def __init__(self, context: Context, question: Question, direction: Direction, first_new: int) -> None:
        self._context, self._question, self._first_new = context, question, first_new
        self._awaits_extent = direction == "auto"
        self._turn = 0
        self._begin = partial(Walk.begin, context.objects, context.attributes, first_new=first_new)
        self.walks = [self._begin(grows_extent=direction == "extent")]

    @cached_property
    def _graph_work(self) -> float:
        """About how many times a δ-valid object, a new one, meets an earlier one in an attribute."""
        lengths, attributes = self._context.objects.sizes(), self._context.attributes
        sizes = attributes.sizes().astype(float)
        crosses = max(sizes.sum(), 1)
        valid = lengths * (lengths * float(sizes @ attributes.weights / crosses) >= self._question.delta)
        every, old = valid.sum() / crosses, valid[: self._first_new].sum() / crosses
        return float((every**2 - old**2) * (sizes**2).sum() / 2)

    def choose(self, best: Shortlist) -> Walk:
        # The clique search must build its graph and fill the list, so the other gets a start to match.
        filling = CONCEPT_WORK * min(self._question.n, 10_000)
        if self._awaits_extent and _work(self.walks[0]) >= self._graph_work + filling:
            self._awaits_extent = False
            self.walks.append(self._begin(grows_extent=True))
            return self.walks[1]
        self._turn += 1
        left = [self._work_left(walk) * _depth(walk, best) for walk in self.walks]
        turns = SURE_LEADER_TURNS if max(left) > SURE_LEAD * min(left) else LEADER_TURNS
        return self.walks[left.index(min(left) if self._turn % (turns + 1) else max(left))]

    def _work_left(self, walk: Walk) -> float:
        guess = _work(walk) * (1 / _share_done(walk) - 1)
        return max(guess, LEAST_GRAPHS * self._graph_work - _work(walk)) if walk.grows_extent else guess

    def share_done(self) -> float:
        return max(map(_share_done, self.walks))


def _work(walk: Walk) -> int:
    return int(walk.at[0]["work"])


def _depth(walk: Walk, best: Shortlist) -> int:
    """How many items the N-th concept has. Later heads cost the more, the deeper a walk must go for them."""
    if not best.totals[0]["ranked"]:
        return 1
    worst = best.stored.entries[best.heap[0]]
    return int(worst["objects"] if walk.grows_extent else worst["intent_end"] - worst["intent_start"])


def _share_done(walk: Walk) -> float:
    """Of the heads. It is never 0, and never 1 while the last of them is being searched."""
    at = walk.at[0]
    return float((at["head"] - at["first_head"] + 1) / (at["end"] - at["first_head"] + 2))
