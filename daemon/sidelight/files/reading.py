"""From a file's bytes to checked searches. The content tells the format, never the name."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

import msgspec
from msgspec.structs import replace

from sidelight.errors import InputError
from sidelight.files.candidates import AmbiguousFileError, Candidate
from sidelight.files.decoding import decode
from sidelight.files.json_input import json_searches
from sidelight.files.json_values import is_json
from sidelight.files.links import with_addresses
from sidelight.files.plain import as_meant, printable
from sidelight.files.records import RawSearch, Record, RowReader
from sidelight.files.table_input import has_header, table_searches
from sidelight.files.workbooks import Sheet, any_sheet, choose_sheet, is_workbook, read_sheets
from sidelight.ranks import counted_from_one, is_rank, read_rank
from sidelight.search import Result, Search, checked, within_limits
from sidelight.values import BETWEEN_QUERIES, shared_words

_PAGE = re.compile(r"\d+(\.0)?")
_LONGEST_MESSAGE = 300
_MOST_IN_WORKBENCH = 50_000
_MOST_GUESSES_IN_WORKBENCH = 200  # Each takes some milliseconds, and all come before the first answer.


class Reading(msgspec.Struct):
    searches: list[Search]
    note: str  # One line on which fields were used, and what was left out.
    inferred: list[int]  # The searches whose query the file did not give.


def read_file(data: bytes, name: str, columns: Mapping[str, str], path: str | None = None) -> Reading:
    """`columns` gives, by field, the file's own name for it. `path` chooses one of its lists or sheets."""
    return with_queries(*read_searches(data, name, columns, path))


def with_queries(reading: Reading, raw_searches: list[RawSearch], most: int | None = None) -> Reading:
    """With an inferred query where there is none. An export was grouped by the query that it has."""
    searches = reading.searches
    lacking = [
        index for index, raw in enumerate(raw_searches) if not (searches[index].query or raw.is_export)
    ]
    if not lacking:
        return reading
    from sidelight.files.queries import inferred_query  # Brings in numba, which takes half a second.

    for index in lacking[:most]:
        if query := inferred_query(searches[index].results):
            searches[index] = replace(searches[index], query=query)
            reading.inferred.append(index)
    return reading


def read_for_workbench(data: bytes, name: str, path: str | None = None) -> Reading:
    """With its text as it is to be shown."""
    reading = with_queries(
        *read_searches(data, name, {}, path, _MOST_IN_WORKBENCH), _MOST_GUESSES_IN_WORKBENCH
    )
    for search in reading.searches:
        for index, result in enumerate(search.results):
            title, snippet = (text and as_meant(text) for text in (result.title, result.snippet))
            search.results[index] = replace(result, title=title, snippet=snippet)
    return reading


def read_searches(
    data: bytes, name: str, columns: Mapping[str, str], path: str | None = None, most: int | None = None
) -> tuple[Reading, list[RawSearch]]:
    """As the file has them, with no query inferred."""
    reader = RowReader(columns, most)
    with errors_at(name):
        raw_searches = _raw_searches(data, path, reader)
        searches = list(map(_search, raw_searches))
        count = sum(len(search.results) for search in searches)
        reader.check(count)
    _note_links(searches, raw_searches, reader)
    _note_repeated_ranks(searches, raw_searches, reader)
    return Reading(searches, printable(reader.note(count, len(searches))), []), raw_searches


def read_text(data: bytes, path: str | None = None) -> str:
    """For a file that need not hold results. A workbook gives its only visible sheet, or that at `path`."""
    if is_workbook(data):
        return choose_sheet(read_sheets(data), path, any_sheet).text
    return decode(data)[0]


def _raw_searches(data: bytes, path: str | None, reader: RowReader) -> list[RawSearch]:
    if is_workbook(data):
        sheets = read_sheets(data)
        sheet = choose_sheet(sheets, path, lambda sheet: _preview(sheet, reader.chosen))
        if len(sheets) > 1:
            reader.origin = f" in sheet “{sheet.name}”"
        for other in sheets:
            if other is not sheet:
                reader.left_out["in other sheets" if other.is_visible else "in hidden sheets"] += (
                    other.filled_rows
                )
        return table_searches(sheet.text, reader)
    text, reader.origin = decode(data)
    if is_json(text):
        return json_searches(text, path, reader)
    if path is not None:
        raise InputError("--path chooses a list in JSON or a sheet in a workbook, but this is one table")
    return table_searches(text, reader)


def _preview(sheet: Sheet, columns: Mapping[str, str]) -> Candidate | None:
    """None for a sheet with no header that names results, or with no rows below it."""
    if not has_header(sheet.text, columns):
        return None
    try:
        searches = table_searches(sheet.text, RowReader(columns))
    except InputError:
        return any_sheet(sheet)  # Choosing it will name the fault.
    results = [record.values for search in searches for record in search.records]
    if not results:
        return None
    return Candidate(sheet.name, len(results), results[0].get("title") or results[0]["snippet"])


def _note_links(searches: list[Search], raw_searches: list[RawSearch], reader: RowReader) -> None:
    """Only now is it known which links are addresses."""
    for search, raw in zip(searches, raw_searches, strict=True):
        for result, record in zip(search.results, raw.records, strict=True):
            if result.url and not record.values.get("url"):
                reader.note_column("url", *reader.used["link"])
            elif result.link and not result.url:
                reader.remarks["Links that lead away from their site, taken for redirects"] += 1


def _note_repeated_ranks(searches: list[Search], raw_searches: list[RawSearch], reader: RowReader) -> None:
    """They suggest several searches, whose queries stand in a column with an unknown name."""
    remark = "Repeated ranks, as if of several searches (see --column query=NAME)"
    for search, raw in zip(searches, raw_searches, strict=True):
        if not (search.query or raw.is_export):
            ranks = [result.rank for result in search.results if result.rank is not None]
            reader.remarks[remark] += len(ranks) - len(set(ranks))


@contextmanager
def errors_at(place: str) -> Iterator[None]:
    """Say where an error arose. Its message may quote the file, so it is made short and printable."""
    try:
        yield
    except AmbiguousFileError as error:
        error.args = (f"{printable(place)}: {error}",)
        raise
    except InputError as error:
        raise InputError(f"{printable(place)}: {printable(str(error)[:_LONGEST_MESSAGE])}") from None


def _search(raw: RawSearch) -> Search:
    with errors_at(raw.place):
        search = checked({**raw.head, "results": []}, Search)
    if raw.is_export and BETWEEN_QUERIES in search.query:
        search = replace(search, query=shared_words(search.query))
    results = []
    addressed = with_addresses([record.values for record in raw.records])
    for record, values, rank in zip(raw.records, addressed, _ranks(raw.records), strict=True):
        with errors_at(record.place):
            results.append(checked(values | {"rank": rank}, Result))
    with errors_at(raw.place):
        return replace(search, results=within_limits(results))


def _ranks(records: list[Record]) -> list[int | None]:
    """Ranks from 1 over all pages, also where the file counts from 0, or anew on each page."""
    ranks = counted_from_one([read_rank(record.values.get("rank")) for record in records])
    pages = [str(record.values.get("page")) for record in records]
    if not all(map(is_rank, ranks)) or len(set(ranks)) == len(ranks) or not all(map(_PAGE.fullmatch, pages)):
        return ranks
    places = list(zip(map(float, pages), ranks, strict=True))
    overall = {place: rank for rank, place in enumerate(sorted(set(places)), 1)}
    return [overall[place] for place in places] if len(overall) > len(set(ranks)) else ranks
