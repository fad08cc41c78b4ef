"""How good an answer is, by a search's known topics. docs/command-line.md defines each measure."""

from collections.abc import Iterable
from statistics import mean

from sidelight.answer import Answer
from sidelight.evaluation.finds import find_scores, kind_scores
from sidelight.evaluation.groups import group_scores, shape_scores
from sidelight.evaluation.truth import Scores, Truth

__all__ = ["MEASURES", "Scores", "Truth", "mean_scores", "score"]

MEASURES = (
    *("ari", "bcubed", "named"),
    *("finds", "reach", "wanted", "junk"),
    *("kind_p", "kind_r"),
    *("largest", "covered", "overlap"),
)


def score(answer: Answer, truth: Truth) -> Scores:
    """A search with fewer than two topics has nothing to tell apart, so no measure applies to it."""
    if len(set[str]().union(*truth.topics)) < 2:
        return dict.fromkeys(MEASURES)
    return (
        group_scores(answer, truth)
        | find_scores(answer, truth)
        | kind_scores(answer, truth)
        | shape_scores(answer)
    )


def mean_scores(searches: Iterable[Scores]) -> Scores:
    """Each measure's mean over the searches that it applies to."""
    values: dict[str, list[float]] = {}
    for scores in searches:
        for measure, value in scores.items():
            values.setdefault(measure, []).extend([] if value is None else [value])
    return {measure: mean(own) if own else None for measure, own in values.items()}
