"""Interleaves the search's two directions.

Each is faster by orders of magnitude on some inputs, and δ does not predict which. So both run in turns and
share one Top-N list, which is exact as soon as either ends. Only counted work, never time, decides the turns,
so the result is deterministic.
"""

from functools import cached_property, partial
from typing import Literal

from sidelight.concepts.checkpoint import Question
from sidelight.concepts.context import Context
from sidelight.concepts.state import SearchState
from sidelight.concepts.top_list import TopList

Direction = Literal["auto", "extent", "intent"]

# The direction with less estimated work left gets this many turns for each of the other's.
LEADER_TURNS = 3
# It gets SURE_LEADER_TURNS where the other's estimate is over SURE_LEAD times its own.
SURE_LEADER_TURNS, SURE_LEAD = 9, 3
# The clique search takes at least about this many times the work of building its graph.
MIN_GRAPH_MULTIPLE = 3
# The approximate work of finding one concept for the list.
CONCEPT_WORK = 2_000


class Scheduler:
    def __init__(self, context: Context, question: Question, direction: Direction, first_new: int) -> None:
        self._context, self._question, self._first_new = context, question, first_new
        self._extent_not_started = direction == "auto"
        self._turn = 0
        self._begin = partial(SearchState.begin, context.objects, context.attributes, first_new=first_new)
        self.states = [self._begin(grows_extent=direction == "extent")]

    @cached_property
    def _graph_work(self) -> float:
        """The δ-graph's estimated cost: how often a new δ-valid object shares an earlier one's attribute."""
        lengths, attributes = self._context.objects.sizes(), self._context.attributes
        sizes = attributes.sizes().astype(float)
        pairs = max(sizes.sum(), 1)
        valid = lengths * (lengths * float(sizes @ attributes.weights / pairs) >= self._question.delta)
        every, old = valid.sum() / pairs, valid[: self._first_new].sum() / pairs
        return float((every**2 - old**2) * (sizes**2).sum() / 2)

    def choose(self, top: TopList) -> SearchState:
        # The clique search starts only once the other has spent as much as its fixed costs would be.
        warm_up_work = CONCEPT_WORK * min(self._question.n, 10_000)
        if self._extent_not_started and _work(self.states[0]) >= self._graph_work + warm_up_work:
            self._extent_not_started = False
            self.states.append(self._begin(grows_extent=True))
            return self.states[1]
        self._turn += 1
        left = [self._work_left(state) * _depth(state, top) for state in self.states]
        turns = SURE_LEADER_TURNS if max(left) > SURE_LEAD * min(left) else LEADER_TURNS
        return self.states[left.index(min(left) if self._turn % (turns + 1) else max(left))]

    def _work_left(self, state: SearchState) -> float:
        guess = _work(state) * (1 / _share_done(state) - 1)
        return (
            max(guess, MIN_GRAPH_MULTIPLE * self._graph_work - _work(state)) if state.grows_extent else guess
        )

    def share_done(self) -> float:
        return max(map(_share_done, self.states))


def _work(state: SearchState) -> int:
    return int(state.cursor[0]["work"])


def _depth(state: SearchState, top: TopList) -> int:
    """The N-th concept's number of items in this direction. Deeper trees make the remaining heads dearer."""
    if not top.totals[0]["ranked"]:
        return 1
    worst = top.stored.entries[top.heap[0]]
    return int(worst["objects"] if state.grows_extent else worst["intent_end"] - worst["intent_start"])


def _share_done(state: SearchState) -> float:
    """The share of heads begun, smoothed so that it is never 0 or 1."""
    cursor = state.cursor[0]
    return float((cursor["head"] - cursor["first_head"] + 1) / (cursor["end"] - cursor["first_head"] + 2))
