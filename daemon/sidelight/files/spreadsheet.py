"""The CSV export: a row for each result in each of its clusters, and no cell that can run as a formula."""

import csv
import io
import re
from collections.abc import Iterable, Iterator

from sidelight.answer import Answer
from sidelight.files.fields import name_key
from sidelight.files.outline import reason, subtopics_of
from sidelight.files.plain import CONTROLS
from sidelight.files.records import Listing, Record, group_by_query

COLUMNS = [
    *("search_id", "query", "cluster", "aspects", "degree", "terms"),
    *("rank", "title", "snippet", "url", "site", "date"),
    *("kind", "repeat_of", "also_means", "names", "find", "subtopics"),
]

# A spreadsheet set to split at semicolons or tabs starts a cell there too, and ignores our quotes.
_CELL_START = r"(?:^|(?<=[;\t\r\n]))"
_FORMULA = r"""(?=[ '"]*+[=+\-@＝＋－＠])"""
_UNGUARDED = re.compile(_CELL_START + _FORMULA)
_GUARD = re.compile(_CELL_START + "'" + _FORMULA)


def write_csv(answers: Iterable[Answer]) -> Iterator[str]:
    yield _lines([COLUMNS])
    for answer in answers:
        yield _lines(_rows(answer))


def is_export(names: Iterable[str]) -> bool:
    """Also after someone has added, moved or removed other columns."""
    return {"cluster", "degree", "rank"} <= set(map(name_key, names))


def restored(rows: Iterable[Record]) -> list[Listing]:
    """The searches that an export came from: each result once, by rank, as it was written."""
    listings = group_by_query(_results(rows))
    for listing in listings:
        listing.records.sort(key=lambda record: record.values.get("rank", "").zfill(10))
        listing.is_export = True
    return listings


def _results(rows: Iterable[Record]) -> Iterator[Record]:
    seen = set()
    for place, values in rows:
        if (cells := tuple(values.values())) not in seen:
            seen.add(cells)
            yield Record(place, {field: _GUARD.sub("", cell) for field, cell in values.items()})


def _rows(answer: Answer) -> Iterator[list[object]]:
    meanings = _labels((meaning.label, meaning.indexes) for meaning in answer.also_means)
    names = _labels((name.label, name.indexes) for name in answer.names)
    finds = {find.index: reason(answer, find) for find in answer.finds}

    def row(index: int, *membership: object) -> list[object]:
        result = answer.results[index]
        shown = (result.rank, result.title, result.snippet, result.url, result.site, result.date, result.kind)
        repeated = None if result.repeat_of is None else answer.results[result.repeat_of].rank
        learnt = (repeated, meanings.get(index), names.get(index), finds.get(index))
        return [answer.id, answer.query, *membership, *shown, *learnt]

    for cluster in answer.clusters:
        aspects = _labels((each.label, [member.index for member in each.members]) for each in cluster.aspects)
        concepts = [concept for group in (cluster, *cluster.aspects) for concept in subtopics_of(group)]
        subtopics = _labels((concept.label, concept.extent) for concept in concepts)
        for member in cluster.members:
            index, degree, terms = member.index, round(member.degree, 3), ", ".join(member.terms)
            yield [*row(index, cluster.label, aspects.get(index), degree, terms), subtopics.get(index)]
    for index in answer.other:
        yield [*row(index, None, None, None, None), None]


def _labels(groups: Iterable[tuple[str, list[int]]]) -> dict[int, str]:
    """For each result, the labels of the groups that have it."""
    labels: dict[int, dict[str, None]] = {}
    for label, indexes in groups:
        for index in indexes:
            labels.setdefault(index, {})[label] = None
    return {index: ", ".join(own) for index, own in labels.items()}


def _lines(rows: Iterable[Iterable[object]]) -> str:
    lines = io.StringIO()
    csv.writer(lines).writerows(map(_cell, row) for row in rows)
    return lines.getvalue()


def _cell(value: object) -> object:
    return _UNGUARDED.sub("'", CONTROLS.sub(" ", value).strip()) if isinstance(value, str) else value
