"""Runs the search: checks the question, shares the work between the directions, and keeps to the budget."""

import sys
from collections.abc import Callable
from math import fsum
from numbers import Integral, Real
from typing import get_args

from sidelight.concepts.checkpoint import Checkpoint, Question
from sidelight.concepts.context import Context
from sidelight.concepts.found import TopConcepts
from sidelight.concepts.packed import NO_CONCEPTS
from sidelight.concepts.race import Direction, Race
from sidelight.concepts.shortlist import DIGITS, EQUAL, Shortlist
from sidelight.concepts.walk import DONE, FULL, advance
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
    best, first_new = _start(context, question, resume)
    race = Race(context, question, direction, first_new)
    allowed, work = UNLIMITED if budget is None else budget, 0
    walk = race.walks[0]
    while True:
        status, done = advance(walk, best, int(min(TURN, allowed - work)))
        work += done
        if status == DONE or work >= allowed:
            return TopConcepts(context, question, best.kept(in_order=True), status == DONE, work)
        if status == FULL:
            best = _roomier(context, question, best)
        walk = race.choose(best)
        if progress:
            progress(race.share_done())


def all_concepts(
    context: Context,
    delta: float = 0.0,
    direction: Direction = "auto",
    *,
    budget: float | None = None,
    progress: Progress | None = None,
) -> TopConcepts:
    """Every concept whose intent weighs at least `delta`, best first. The last may have an empty extent."""
    top = top_concepts(context, UNLIMITED, delta, direction, budget=budget, progress=progress)
    weights = context.attributes.weights
    if len(weights) in context.objects.sizes() or weights.sum() < delta * EQUAL:
        return top
    found = top.found.with_bottom(len(weights), float(f"{fsum(weights):.{DIGITS}g}"))
    return TopConcepts(context, top.question, found, top.exact, top.work)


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


def _start(context: Context, question: Question, resume: Checkpoint | None) -> tuple[Shortlist, int]:
    """The list to begin with, and the first object whose concepts it may lack."""
    known, old, first_new = NO_CONCEPTS, 0, 0
    if resume and resume.leads_to(context):
        known, old = resume.concepts(), resume.object_count
        first_new = old if resume.settles_old_objects(context, question) else 0
    count = len(context.objects.weights)
    if question.delta == 0 and count and count not in context.attributes.sizes():
        known = known.with_top(old)  # Neither direction comes by a concept with an empty side.
    return Shortlist.begin(context, question, known, old), first_new


def _roomier(context: Context, question: Question, best: Shortlist) -> Shortlist:
    kept = best.kept(in_order=False)
    entries = kept.entries
    members = (entries["objects"] + entries["intent_end"] - entries["intent_start"]).sum()
    if len(entries) > MAX_CONCEPTS or members > MAX_MEMBERS:
        raise InputError(
            f"The answer would have over {MAX_CONCEPTS:,} concepts, or over {MAX_MEMBERS:,} members in all. "
            "Ask for fewer, or raise delta"
        )
    return Shortlist.begin(context, question, kept, len(context.objects.weights))
