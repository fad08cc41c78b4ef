"""Saved pages: the results that the user has opened or starred."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from datetime import datetime
from functools import cached_property
from typing import Annotated, NamedTuple

import msgspec

from sidelight.search import MAX_QUERY, Result, checked
from sidelight.store.meaning import Embedding
from sidelight.store.pages import Engine, Scope, search_key
from sidelight.store.word_index import host_of, indexed, result_line
from sidelight.text.addresses import read_address
from sidelight.values import normalised


class Choice(msgspec.Struct, kw_only=True):
    """A posted click or star. Without `search`, the other fields identify the search, as for a page."""

    engine: Engine = "unknown"
    query: Annotated[str, msgspec.Meta(max_length=MAX_QUERY)] = ""
    private: bool
    scope: Scope | None = None
    search: str | None = None
    result: Result

    def __post_init__(self) -> None:
        self.result = checked(
            msgspec.to_builtins(self.result), Result
        )  # Applies the limits on a result's text.

    def key(self) -> bytes:
        return search_key(self.engine, self.query, self.private, self.scope)


class SavedRecord(msgspec.Struct, frozen=True, kw_only=True, dict=True):
    """One opening of a page, or its star. It repeats its search's query, since a star outlives the search."""

    id: str
    is_star: bool
    time: datetime
    search: str | None
    engine: str
    query: str
    language: str | None
    result: Result

    def text(self) -> str:
        return f"{self.result.title or ''}. {self.result.snippet or ''}"

    @cached_property
    def keys(self) -> "PageKeys":
        return page_keys(self.result)

    @cached_property
    def line(self) -> str:
        """As in the word index."""
        return result_line(self.result)

    @cached_property
    def query_tokens(self) -> str:
        return indexed(self.query)


class SavedPage(msgspec.Struct):
    """All the records of one web page, as the API gives them."""

    id: str
    title: str
    snippet: str
    url: str | None
    link: str | None
    site: str | None
    search: str | None
    engine: str
    query: str
    opened: datetime | None  # The last time.
    starred: datetime | None
    star: str | None  # The star's id.
    terms: list[str] = []  # The words that matched a question.
    by_meaning: bool = False  # Whether it matched by meaning only.


class PageKeys(NamedTuple):
    """Some engines hide their results' URLs, so a page is also known by its site and title."""

    address: str | None
    title: Hashable


def page_keys(result: Result) -> PageKeys:
    site = read_address(result.url or result.site or "").site
    title = site, normalised(result.title or ""), "" if site and result.title else result.snippet or ""
    if not result.url:
        return PageKeys(None, title)
    address, _, fragment = result.url.partition("#")
    address = (address.partition("://")[2] or address).removeprefix("www.").rstrip("/")
    is_route = fragment.startswith(("/", "!"))  # Other fragments point into one and the same page.
    return PageKeys(f"{address}#{fragment}" if is_route else address, title)


class SavedPages:
    """A snapshot of all the records, newest first, indexed by the page that they are of."""

    def __init__(
        self, rows: Iterable[tuple[SavedRecord, Embedding | None]], earlier: "SavedPages | None" = None
    ) -> None:
        """Records that `earlier` has too are reused, with their cached properties."""
        known = {record: record for record in earlier.records} if earlier else {}
        self.records: list[SavedRecord] = []
        self.embeddings: dict[str, Embedding] = {}  # By record id.
        self._by_address: dict[str | None, list[SavedRecord]] = defaultdict(list)
        self._by_title: dict[Hashable, list[SavedRecord]] = defaultdict(list)
        for record, embedding in sorted(rows, key=lambda row: row[0].time, reverse=True):
            record = known.get(record, record)
            self.records.append(record)
            if embedding:
                self.embeddings[record.id] = embedding
            self._by_title[record.keys.title].append(record)
            if record.keys.address:
                self._by_address[record.keys.address].append(record)

    def records_of(self, result: Result) -> list[SavedRecord]:
        """Two URLs that differ are two pages, whatever their titles."""
        if not self.records:
            return []
        keys = page_keys(result)
        same_title = self._by_title.get(keys.title, [])
        if not keys.address:
            return same_title
        return self._by_address.get(keys.address, []) + [each for each in same_title if not each.result.url]

    def star_of(self, result: Result) -> SavedRecord | None:
        return next((record for record in self.records_of(result) if record.is_star), None)

    def last_opened(self, result: Result) -> datetime | None:
        return max((record.time for record in self.records_of(result) if not record.is_star), default=None)

    def one_for_each_page(self, records: Iterable[SavedRecord]) -> list[SavedRecord]:
        firsts, covered = [], set[str]()
        for record in records:
            if record.id not in covered:
                covered.update(same.id for same in self.records_of(record.result))
                firsts.append(record)
        return firsts

    def page(self, record: SavedRecord) -> SavedPage:
        result, star = record.result, self.star_of(record.result)
        return SavedPage(
            id=record.id,
            title=result.title or "",
            snippet=result.snippet or "",
            url=result.url,
            link=result.link,
            site=host_of(result) or None,
            search=record.search,
            engine=record.engine,
            query=record.query,
            opened=self.last_opened(result),
            starred=star.time if star else None,
            star=star.id if star else None,
        )
