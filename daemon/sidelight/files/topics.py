"""Searches whose results have known topics, to judge a clustering by."""

import re
from collections.abc import Mapping
from typing import NamedTuple

import msgspec

from sidelight.errors import InputError
from sidelight.evaluation import Truth
from sidelight.files.json_values import json_values
from sidelight.files.reading import Reading, errors_at, read_searches, read_text, with_queries
from sidelight.search import Search, checked
from sidelight.values import NO_VALUE, normalised

Topics = list[str | int] | str | int | None


class Labelled(NamedTuple):
    search: Search
    truth: Truth


class Labelling(msgspec.Struct):
    labels: list[Topics]
    id: str | int | None = None
    subtopics: dict[str, str] = {}  # A description of each topic.
    wanted: list[int] = []
    junk: list[int] | None = None
    kinds: list[str | None] = []


def read_labelled(
    data: bytes, name: str, columns: Mapping[str, str], path: str | None = None
) -> tuple[Reading, list[Labelled]]:
    """From a file whose results each carry their topics."""
    reading, raw_searches = read_searches(data, name, columns, path)
    with errors_at(name):
        topics = [[_topics(place, row.get("topics")) for place, row in each.records] for each in raw_searches]
    reading = with_queries(reading, raw_searches)
    return reading, list(map(Labelled, reading.searches, map(Truth, topics)))


def read_labellings(data: bytes, name: str, searches: list[Search]) -> list[Labelled]:
    """From a file of `Labelling`s. A search may have several, or none."""
    labelled = []
    by_id: dict[str, list[Search]] = {}
    for search in searches:
        by_id.setdefault(str(search.id), []).append(search)
    with errors_at(name):
        for place, value in json_values(read_text(data)):
            with errors_at(place):
                labelling = checked(value, Labelling)
                search = _labelled_search(labelling, by_id.get(str(labelling.id), []))
            labelled.append(Labelled(search, _truth(place, labelling)))
    return labelled


def _labelled_search(labelling: Labelling, matches: list[Search]) -> Search:
    if len(matches) != 1:
        raise InputError(f"{len(matches)} searches have the id “{labelling.id}”; it must be exactly one")
    if len(labelling.labels) != len(matches[0].results):
        raise InputError(f"{len(labelling.labels)} labels for {len(matches[0].results)} results")
    if labelling.kinds and len(labelling.kinds) != len(labelling.labels):
        raise InputError(f"{len(labelling.kinds)} kinds for {len(labelling.labels)} results")
    if not all(0 <= index < len(labelling.labels) for index in labelling.wanted + (labelling.junk or [])):
        raise InputError("`wanted` and `junk` must hold indexes of results, counted from 0")
    return matches[0]


def _truth(place: str, labelling: Labelling) -> Truth:
    return Truth(
        topics=[_topics(place, topics) for topics in labelling.labels],
        descriptions={normalised(topic): text for topic, text in labelling.subtopics.items()},
        wanted=labelling.wanted,
        junk=labelling.junk,
        kinds=labelling.kinds,
    )


def _topics(place: str, value: object) -> set[str]:
    """A list of topics, or a cell with commas, semicolons or bars between them."""
    topics = re.split(r"[,;|]", value) if isinstance(value, str) else value
    listed = topics if isinstance(topics, list) else [] if topics is None else [topics]
    if not all(isinstance(topic, str | int) for topic in listed):
        raise InputError(f"{place}: a topic must be a name or a whole number")
    return set(map(normalised, listed)) - NO_VALUE
