"""Measures of the finds, and of the kinds of source."""

from sidelight.answer import Answer
from sidelight.evaluation.truth import Scores, Truth, fraction, prefixes

_TOP = 10  # The results that a searcher reads anyway.
_FINDS_SHOWN = 5
_MOST_TO_REACH = 3


def find_scores(answer: Answer, truth: Truth) -> Scores:
    by_rank = sorted(range(len(answer.results)), key=lambda index: answer.results[index].rank)
    top = by_rank[:_TOP]
    shown = list(dict.fromkeys(find.index for find in answer.finds[:_FINDS_SHOWN]))
    useful = [
        index
        for position, index in enumerate(shown)
        if index not in top and truth.topics[index] and not _retells(answer, index, top + shown[:position])
    ]
    buried_topics = _topics_of(truth, by_rank) - _topics_of(truth, top)
    reached = buried_topics & _topics_of(truth, shown)
    wanted = set(truth.wanted)
    return {
        "finds": fraction(len(useful), len(shown)),
        "reach": fraction(min(len(reached), _MOST_TO_REACH), min(len(buried_topics), _MOST_TO_REACH)),
        "wanted": fraction(sum(index in wanted for index in shown), min(len(wanted), _FINDS_SHOWN)),
        "junk": None if truth.junk is None else fraction(len({*shown} & {*truth.junk}), len(shown)),
    }


def kind_scores(answer: Answer, truth: Truth) -> Scores:
    if not truth.kinds:
        return {"kind_p": None, "kind_r": None}
    given = {(index, result.kind) for index, result in enumerate(answer.results) if result.kind}
    known = {(index, kind) for index, kind in enumerate(truth.kinds) if kind}
    right = len(given & known)
    return {"kind_p": fraction(right, len(given)), "kind_r": fraction(right, len(known))}


def _topics_of(truth: Truth, indexes: list[int]) -> set[str]:
    return {topic for index in indexes for topic in truth.topics[index]}


def _retells(answer: Answer, index: int, read_before: list[int]) -> bool:
    """Whether a result that was read before it has half of its words."""

    def words(at: int) -> set[str]:
        result = answer.results[at]
        return prefixes(f"{result.title} {result.snippet}") - prefixes(answer.query)

    own = words(index)
    return any(len(own & words(earlier)) >= len(own) / 2 for earlier in read_before)
