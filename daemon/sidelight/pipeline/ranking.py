"""The stages see results best rank first, so that the order in which they were given changes nothing."""

from typing import NamedTuple

import msgspec

from sidelight.answer import Answer, Find
from sidelight.search import Result


class Ranked(NamedTuple):
    results: list[Result]
    ranks: list[int]
    indexes: list[int] | None  # Where each was given, unless that is the same order.


def rank_order(results: list[Result]) -> Ranked:
    ranks = [result.rank or position for position, result in enumerate(results, 1)]
    if ranks == sorted(set(ranks)):
        return Ranked(results, ranks, None)
    keys = [
        (rank, r.title or "", r.snippet or "", r.url or "") for rank, r in zip(ranks, results, strict=True)
    ]
    indexes = sorted(range(len(results)), key=keys.__getitem__)
    return Ranked([results[index] for index in indexes], sorted(ranks), indexes)


def in_given_order(answer: Answer, ranked: Ranked) -> Answer:
    """Rewrites every index of the answer, in place."""
    if not (given := ranked.indexes):
        return answer
    for cluster in answer.clusters:
        for part in (cluster, *cluster.aspects):
            for member in part.members:
                member.index = given[member.index]
            for concept in part.concepts:
                concept.extent = sorted(given[row] for row in concept.extent)
    answer.finds = [with_given_indexes(find, given) for find in answer.finds]
    answer.spare_finds = [with_given_indexes(find, given) for find in answer.spare_finds]
    for mention in (*answer.also_means, *answer.names):
        mention.indexes = [given[row] for row in mention.indexes]
    for result in answer.results:
        result.repeat_of = None if result.repeat_of is None else given[result.repeat_of]
    answer.other = [given[row] for row in answer.other]
    answer.results = [answer.results[row] for row in sorted(range(len(given)), key=given.__getitem__)]
    return answer


def with_given_indexes(find: Find, given: list[int]) -> Find:
    like = None if find.like is None else given[find.like]
    return msgspec.structs.replace(find, index=given[find.index], like=like)
