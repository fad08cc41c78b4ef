"""From a file's bytes to checked searches. The content tells the format, never the name."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import msgspec
from msgspec.structs import replace

from sidelight.errors import InputError
from sidelight.files.decoding import decode
from sidelight.files.json_input import is_json, json_listings
from sidelight.files.plain import as_meant, printable
from sidelight.files.records import Account, Listing, Record
from sidelight.files.table_input import table_listings
from sidelight.ranks import counted_from_one, is_rank, read_rank
from sidelight.search import Result, Search, checked, within_limits
from sidelight.values import BETWEEN_QUERIES, shared_words

_PAGE = re.compile(r"\d+(\.0)?")
_LONGEST_MESSAGE = 300
_MOST_IN_WORKBENCH = 50_000


class Reading(msgspec.Struct):
    searches: list[Search]
    note: str  # One line on which fields were used, and what was left out.
    inferred: list[int]  # The searches whose query the file did not give.


def read_file(data: bytes, name: str, columns: Mapping[str, str], most: int | None = None) -> Reading:
    """`columns` gives, by field, the file's own name for it where that is not a usual one."""
    return with_queries(*read_listings(data, name, columns, most))


def with_queries(reading: Reading, listings: list[Listing]) -> Reading:
    """With an inferred query where there is none. An export was grouped by the query that it has."""
    from sidelight.files.queries import inferred_query

    for index, (search, listing) in enumerate(zip(reading.searches, listings, strict=True)):
        if not (search.query or listing.is_export) and (query := inferred_query(search.results)):
            reading.searches[index] = replace(search, query=query)
            reading.inferred.append(index)
    return reading


def read_for_workbench(data: bytes, name: str) -> Reading:
    """With its text as it is to be shown."""
    reading = read_file(data, name, {}, _MOST_IN_WORKBENCH)
    for search in reading.searches:
        for index, result in enumerate(search.results):
            title, snippet = (text and as_meant(text) for text in (result.title, result.snippet))
            search.results[index] = replace(result, title=title, snippet=snippet)
    return reading


def read_listings(
    data: bytes, name: str, columns: Mapping[str, str], most: int | None = None
) -> tuple[Reading, list[Listing]]:
    with errors_at(name):
        text, origin = decode(data)
        account = Account(columns, origin, most)
        listings = (json_listings if is_json(text) else table_listings)(text, account)
        searches = list(map(_search, listings))
        note = account.note(sum(len(search.results) for search in searches))
    return Reading(searches, printable(note), []), listings


@contextmanager
def errors_at(place: str) -> Iterator[None]:
    """Say where an error arose. Its message may quote the file, so it is made short and printable."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{printable(place)}: {printable(str(error)[:_LONGEST_MESSAGE])}") from None


def _search(listing: Listing) -> Search:
    with errors_at(listing.place):
        search = checked({**listing.head, "results": []}, Search)
    if listing.is_export and BETWEEN_QUERIES in search.query:
        search = replace(search, query=shared_words(search.query))
    results = []
    for record, rank in zip(listing.records, _ranks(listing.records), strict=True):
        with errors_at(record.place):
            results.append(checked({**_addressed(record.values), "rank": rank}, Result))
    with errors_at(listing.place):
        return replace(search, results=within_limits(results))


def _addressed(values: dict[str, Any]) -> dict[str, Any]:
    """Most files mean the address by `link`. One that leads away from the result's `site` is a redirect."""
    url, link, site = (values.get(field) or None for field in ("url", "link", "site"))
    if link and not url and (site or "").casefold() in link.casefold():
        url, link = link, None
    return {**values, "url": url, "link": link, "site": site}


def _ranks(records: list[Record]) -> list[int | None]:
    """Ranks from 1 over all pages, also where the file counts from 0, or anew on each page."""
    ranks = counted_from_one([read_rank(record.values.get("rank")) for record in records])
    pages = [str(record.values.get("page")) for record in records]
    if not all(map(is_rank, ranks)) or len(set(ranks)) == len(ranks) or not all(map(_PAGE.fullmatch, pages)):
        return ranks
    places = list(zip(map(float, pages), ranks, strict=True))
    overall = {place: rank for rank, place in enumerate(sorted(set(places)), 1)}
    return [overall[place] for place in places] if len(overall) > len(set(ranks)) else ranks
