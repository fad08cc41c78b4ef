"""Answers that come back to be exported: as the daemon gave them, or from a JSON export."""

from collections.abc import Iterator

from sidelight.answer import Answer
from sidelight.errors import InputError
from sidelight.search import checked


def read_answers(value: object) -> list[Answer]:
    """From one answer, or a list of them."""
    return [_answer(each) for each in (value if isinstance(value, list) else [value])]


def _answer(value: object) -> Answer:
    if isinstance(value, dict) and isinstance(value.get("results"), list):
        # An export has no opaque links.
        results = [{"link": None} | each if isinstance(each, dict) else each for each in value["results"]]
        value = value | {"results": results}
    answer = checked(value, Answer)
    if not all(0 <= index < len(answer.results) for index in _indexes(answer)):
        raise InputError("An index in the answer points past its `results`.")
    return answer


def _indexes(answer: Answer) -> Iterator[int]:
    clusters = list(answer.clusters)
    for cluster in clusters:
        clusters.extend(cluster.aspects)
        yield from (member.index for member in cluster.members)
        yield from (index for concept in cluster.concepts for index in concept.extent)
    yield from answer.other
    yield from (index for find in answer.finds for index in (find.index, find.like) if index is not None)
    yield from (index for mention in answer.also_means + answer.names for index in mention.indexes)
    yield from (result.repeat_of for result in answer.results if result.repeat_of is not None)
