"""The CSV export: a row for each result in each of its clusters, and no cell that can run as a formula."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from sidelight.answer import Answer
from sidelight.errors import InputError
from sidelight.files.fields import name_key
from sidelight.files.outline import reason, settings_of, subtopics_of
from sidelight.files.plain import CONTROLS
from sidelight.files.records import RawSearch, Record, Row, RowReader, group_by_query
from sidelight.ranks import read_rank

_RESULT_COLUMNS = ("rank", "title", "snippet", "url", "site", "date", "kind")
COLUMNS = [
    *("search_id", "query", "cluster", "aspects", "degree", "terms"),
    *_RESULT_COLUMNS,
    *("repeat_of", "also_means", "names", "find", "subtopics", "settings", "match", "index"),
]
# They say how to reopen an export. Searches may share a query, and results a rank, so both are numbered.
_OWN_COLUMNS = ("settings", "index", "search_number")
_ROWS_AT_ONCE = 1_000

# A spreadsheet set to split at semicolons or tabs starts a cell there too, and ignores our quotes.
_CELL_START = r"(?:^|(?<=[;\t\r\n]))"
_FORMULA = r"""(?=[ '"]*+[=+\-@＝＋－＠])"""
_UNGUARDED = re.compile(_CELL_START + _FORMULA)
_GUARD = re.compile(_CELL_START + "'" + _FORMULA)


def write_csv(answers: Iterable[Answer]) -> Iterator[str]:
    yield csv_lines([[*COLUMNS, "search_number"]])
    for number, answer in enumerate(answers, 1):
        rows = ([*(row[column] for column in COLUMNS), number] for row in answer_rows(answer))
        while lines := csv_lines(islice(rows, _ROWS_AT_ONCE)):
            yield lines


def is_export(names: Iterable[str]) -> bool:
    """Also after someone has added, moved or removed other columns."""
    return {"cluster", "degree", "rank"} <= set(map(name_key, names))


def restored(rows: Iterable[Row], reader: RowReader) -> list[RawSearch]:
    """The searches that an export came from: each result once, in its place, as it was written."""
    unguarded = (_unguarded(row) for row in rows)
    searches = group_by_query(_distinct(reader.records(unguarded, keep_blank=True, verbatim=True)))
    for search in searches:
        search.records.sort(key=_place)
        search.is_export = True
        if search.records and (settings := search.records[0].values["settings"]):
            search.head = search.head | {"settings": _settings(settings, search)}
    return searches


def _place(record: Record) -> list[str]:
    """By index, or by rank where that column is gone."""
    return [str(read_rank(record.values.get(field))).zfill(10) for field in ("index", "rank")]


def _settings(cell: str, search: RawSearch) -> object:
    """`like` holds indexes, which shift if someone has deleted rows."""
    try:
        settings = json.loads(cell)
    except (ValueError, RecursionError):
        raise InputError(f'{search.place}: `settings` must be JSON, as in {{"k": 3}}') from None
    if isinstance(settings, dict) and isinstance(like := settings.get("like"), list):
        indexes = [read_rank(record.values["index"]) for record in search.records]
        if not all(index in indexes for index in like):
            raise InputError(f"{search.place}: `like` in `settings` names an `index` that no row has")
        settings["like"] = [indexes.index(index) for index in like]
    return settings


def _unguarded(row: Row) -> Row:
    cells = {name: _GUARD.sub("", cell) for name, cell in row.cells.items()}
    by_key = {name_key(name): cell for name, cell in cells.items()}
    return Row(row.place, cells, {name: by_key.get(name_key(name), "") for name in _OWN_COLUMNS})


def _distinct(records: Iterable[Record]) -> Iterator[Record]:
    """A result has a row in each of its clusters."""
    seen = set()
    for record in records:
        if (values := tuple(record.values.values())) not in seen:
            seen.add(values)
            yield record


def answer_rows(answer: Answer) -> Iterator[dict[str, Any]]:
    """A row for each result in each of its clusters, with the COLUMNS."""
    meanings = _labels((meaning.label, meaning.indexes) for meaning in answer.also_means)
    names = _labels((name.label, name.indexes) for name in answer.names)
    finds = {find.index: reason(answer, find) for find in answer.finds}
    matches = {match.index: match.score for match in answer.matches or ()}
    search = {"search_id": answer.id, "query": answer.query, "settings": settings_of(answer) or None}

    def row(index: int) -> dict[str, Any]:
        result = answer.results[index]
        return {
            **dict.fromkeys(COLUMNS),
            "index": index,
            **search,
            **{field: getattr(result, field) for field in _RESULT_COLUMNS},
            "repeat_of": None if result.repeat_of is None else answer.results[result.repeat_of].rank,
            "also_means": meanings.get(index),
            "names": names.get(index),
            "find": finds.get(index),
            "match": matches.get(index),
        }

    for cluster in answer.clusters:
        aspects = _labels((each.label, [member.index for member in each.members]) for each in cluster.aspects)
        concepts = [concept for group in (cluster, *cluster.aspects) for concept in subtopics_of(group)]
        subtopics = _labels((concept.label, concept.extent) for concept in concepts)
        for member in cluster.members:
            yield row(member.index) | {
                "cluster": cluster.label,
                "aspects": aspects.get(member.index),
                "degree": round(member.degree, 3),
                "terms": ", ".join(member.terms),
                "subtopics": subtopics.get(member.index),
            }
    yield from map(row, answer.other)


def _labels(groups: Iterable[tuple[str, list[int]]]) -> dict[int, str]:
    """For each result, the labels of the groups that have it."""
    labels: dict[int, dict[str, None]] = {}
    for label, indexes in groups:
        for index in indexes:
            labels.setdefault(index, {})[label] = None
    return {index: ", ".join(own) for index, own in labels.items()}


def csv_lines(rows: Iterable[Iterable[object]]) -> str:
    lines = io.StringIO()
    csv.writer(lines).writerows(map(_cell, row) for row in rows)
    return lines.getvalue()


def _cell(value: object) -> object:
    return _UNGUARDED.sub("'", CONTROLS.sub(" ", value).strip()) if isinstance(value, str) else value
