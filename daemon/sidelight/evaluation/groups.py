"""Measures of the clusters and their labels."""

from collections import Counter
from collections.abc import Hashable, Sequence

import numpy as np

from sidelight.answer import Answer
from sidelight.chen.measures import bcubed, memberships
from sidelight.evaluation.truth import Scores, Truth, prefixes

_LABEL_WORDS = 4  # So that a long label gains nothing by listing words.


def group_scores(answer: Answer, truth: Truth) -> Scores:
    judged = [index for index, topics in enumerate(truth.topics) if topics]
    topics = [truth.topics[index] for index in judged]
    home_by_index = _home_clusters(answer)
    homes = [home_by_index.get(index) for index in judged]
    partition = [("alone", row) if home is None else home for row, home in enumerate(homes)]
    return {
        "ari": adjusted_rand_index([min(own) for own in topics], partition),
        "bcubed": bcubed(memberships(answer.clusters, len(truth.topics)), truth.topics).f,
        "named": _label_score(_topics_named(answer, truth), homes, topics),
    }


def shape_scores(answer: Answer) -> Scores:
    sizes = [len(cluster.members) for cluster in answer.clusters]
    clustered = len(_home_clusters(answer))
    return {
        "largest": max(sizes, default=0) / len(answer.results),
        "covered": clustered / len(answer.results),
        "overlap": sum(sizes) / clustered if clustered else 1.0,
    }


def adjusted_rand_index(first: Sequence[Hashable], second: Sequence[Hashable]) -> float:
    """Of two partitions, each given as its items' classes (Hubert and Arabie, 1985), from the pair counts."""
    in_both = _pairs_together(list(zip(first, second, strict=True)))
    only_first, only_second = _pairs_together(first) - in_both, _pairs_together(second) - in_both
    if only_first == only_second == 0:
        return 1.0
    in_neither = len(first) * (len(first) - 1) // 2 - in_both - only_first - only_second
    agreement = in_both * in_neither - only_first * only_second
    scale = (in_both + only_first) * (only_first + in_neither)
    scale += (in_both + only_second) * (only_second + in_neither)
    return 2 * agreement / scale


def _pairs_together(classes: Sequence[Hashable]) -> int:
    return sum(size * (size - 1) // 2 for size in Counter(classes).values())


def _home_clusters(answer: Answer) -> dict[int, int]:
    """By result, the cluster in which its degree is highest. On a tie the earlier cluster wins."""
    homes: dict[int, int] = {}
    degrees: dict[int, float] = {}
    for number, cluster in enumerate(answer.clusters):
        for member in cluster.members:
            if member.degree > degrees.get(member.index, -1):
                homes[member.index], degrees[member.index] = number, member.degree
    return homes


def _topics_named(answer: Answer, truth: Truth) -> list[set[str]]:
    """By cluster, the topics whose descriptions share the most words with its label, the query's aside."""
    descriptions = truth.descriptions or {topic: topic for topics in truth.topics for topic in topics}
    described = {topic: prefixes(text) for topic, text in descriptions.items()}
    named = []
    for cluster in answer.clusters:
        label = prefixes(cluster.label, _LABEL_WORDS) - prefixes(answer.query)
        shared = {topic: len(label & words) for topic, words in described.items()}
        needed = max(1, *shared.values())
        named.append({topic for topic, count in shared.items() if count == needed})
    return named


def _label_score(named: list[set[str]], homes: list[int | None], topics: list[set[str]]) -> float:
    """The share of results whose home's label names their topic, less what shuffled homes would score."""
    # credit[result, cluster]: the share of the topics named by the cluster's label that are the result's.
    credit = np.array([[len(own & label) / max(len(label), 1) for label in named] for own in topics])
    housed = [(row, home) for row, home in enumerate(homes) if home is not None]
    observed = sum(credit[row, home] for row, home in housed) / len(topics)
    mean_credit = credit.mean(axis=0)
    expected = sum(mean_credit[home] for _, home in housed) / len(topics)
    return float((observed - expected) / (1 - expected)) if expected < 1 else 0.0
