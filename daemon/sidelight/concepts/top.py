"""Runs the search: checks the parameters, shares the work between the directions, and keeps to the budget."""

import sys
from collections.abc import Callable
from math import fsum
from numbers import Integral, Real
from typing import get_args

from sidelight.concepts.checkpoint import Checkpoint, Question
from sidelight.concepts.context import Context
from sidelight.concepts.packed import NO_CONCEPTS
from sidelight.concepts.results import TopConcepts
from sidelight.concepts.scheduler import Direction, Scheduler
from sidelight.concepts.search import DONE, FULL, advance
from sidelight.concepts.top_list import DIGITS, EQUAL, TopList
from sidelight.errors import InputError

Progress = Callable[[float], object]

DIRECTIONS = get_args(Direction)
UNLIMITED = sys.maxsize
MAX_CONCEPTS = 2_000_000
MAX_MEMBERS = 100_000_000
# The work between returns to Python, where Ctrl-C is noticed: a few milliseconds.
TURN = 1_000_000


def top_concepts(
    context: Context,
    n: int = 30,
    delta: float = 5.0,
    direction: Direction = "auto",
    *,
    ties: bool = False,
    budget: float | None = None,
    resume: Checkpoint | None = None,
    progress: Progress | None = None,
) -> TopConcepts:
    """The `n` concepts with the heaviest extents, among those whose intent weighs at least `delta`.

    Of equal extent values the heavier intent comes first, then the extent with the earlier objects; `ties`
    keeps all that equal the last. `budget` limits the work, of which a unit takes a few nanoseconds.
    `resume` is an earlier result's `checkpoint()`. `progress` is called now and then with the share done.
    """
    question = _checked(n, delta, direction, ties, budget)
    if not isinstance(resume, Checkpoint | None):
        raise InputError("resume must be what an earlier result's checkpoint() returned")
    top, first_new = _start(context, question, resume)
    scheduler = Scheduler(context, question, direction, first_new)
    allowed, work = UNLIMITED if budget is None else budget, 0
    state = scheduler.states[0]
    while True:
        status, done = advance(state, top, int(min(TURN, allowed - work)))
        work += done
        if status == DONE or work >= allowed:
            return TopConcepts(context, question, top.kept(in_order=True), status == DONE, work)
        if status == FULL:
            top = _grown(context, question, top)
        state = scheduler.choose(top)
        if progress:
            progress(scheduler.share_done())


def all_concepts(
    context: Context,
    delta: float = 0.0,
    direction: Direction = "auto",
    *,
    budget: float | None = None,
    progress: Progress | None = None,
) -> TopConcepts:
    """Every concept whose intent weighs at least `delta`, best first. The last may have an empty extent."""
    result = top_concepts(context, UNLIMITED, delta, direction, budget=budget, progress=progress)
    weights = context.attributes.weights
    if len(weights) in context.objects.sizes() or weights.sum() < delta * EQUAL:
        return result
    found = result.found.with_bottom(len(weights), float(f"{fsum(weights):.{DIGITS}g}"))
    return TopConcepts(context, result.question, found, result.exact, result.work)


def _checked(n: int, delta: float, direction: str, ties: bool, budget: float | None) -> Question:
    if not isinstance(n, int | Integral) or n < 1:
        raise InputError(f"n must be a whole number of at least 1, not {n!r}")
    if not isinstance(delta, float | Real) or not delta >= 0:
        raise InputError(f"delta must be a number of at least 0, not {delta!r}")
    if direction not in DIRECTIONS:
        raise InputError(f"direction must be one of {', '.join(DIRECTIONS)}, not {direction!r}")
    if budget is not None and not (isinstance(budget, int | Real) and budget >= 0):
        raise InputError(f"budget must be a number of at least 0, not {budget!r}")
    return Question(min(int(n), UNLIMITED), float(delta), bool(ties))


def _start(context: Context, question: Question, resume: Checkpoint | None) -> tuple[TopList, int]:
    """The initial Top-N list, and the first object whose concepts must still be searched for."""
    known, old, first_new = NO_CONCEPTS, 0, 0
    if resume and resume.is_prefix_of(context):
        known, old = resume.concepts(), resume.object_count
        first_new = old if resume.covers_old_objects(context, question) else 0
    count = len(context.objects.weights)
    if question.delta == 0 and count and count not in context.attributes.sizes():
        known = known.with_top(old)  # Neither direction reaches a concept with an empty side.
    return TopList.begin(context, question, known, old), first_new


def _grown(context: Context, question: Question, top: TopList) -> TopList:
    kept = top.kept(in_order=False)
    entries = kept.entries
    members = (entries["objects"] + entries["intent_end"] - entries["intent_start"]).sum()
    if len(entries) > MAX_CONCEPTS or members > MAX_MEMBERS:
        raise InputError(
            f"The answer would have over {MAX_CONCEPTS:,} concepts, or over {MAX_MEMBERS:,} members in all. "
            "Ask for fewer, or raise delta"
        )
    return TopList.begin(context, question, kept, len(context.objects.weights))
