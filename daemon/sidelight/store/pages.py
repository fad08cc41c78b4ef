"""How an engine's result pages are joined into one search, and how its results are ranked."""

import hashlib
import secrets
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from typing import Annotated, Self

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from sidelight.search import MAX_QUERY, Result, Search
from sidelight.store.word_index import page_index
from sidelight.values import normalised

JOIN_PERIOD = timedelta(hours=24)
ID_BYTES = 6
# A first page is of another search if less than this share of its results is in the stored one.
MIN_SHARED = 1 / 3
MIN_RESULTS_TO_COMPARE = 3

Engine = Annotated[str, Meta(min_length=1, max_length=300)]
Scope = Annotated[str, Meta(max_length=MAX_QUERY)]


def search_key(engine: str, query: str, private: bool, scope: str | None) -> bytes:
    """Equal for all the pages of one search. It is a digest, so that the scope is never stored."""
    return hashlib.sha256(msgspec.json.encode((engine, normalised(query), private, scope or ""))).digest()


def new_id() -> str:
    return secrets.token_hex(ID_BYTES)


class Page(Search, frozen=True, kw_only=True):
    """A page as it is posted."""

    engine: Engine
    page: Annotated[int, Meta(ge=1, le=100_000)]
    private: bool
    scope: Scope | None = None

    def key(self) -> bytes:
        return search_key(self.engine, self.query, self.private, self.scope)


class StoredPage(msgspec.Struct, frozen=True):
    """One page of a search, merged over all the times that it was posted."""

    listed: list[Result] = []  # As last posted.
    dropped: list[Result] = []  # Posted earlier, and no longer listed.
    length: int = 0  # The most results that it has listed at once.

    def results(self) -> list[Result]:
        return self.listed + self.dropped

    def reposted(self, listed: list[Result]) -> "StoredPage":
        still_listed = set(map(_loose_identity, listed))
        ranked = [replace(result, rank=result.rank or place) for place, result in enumerate(self.listed, 1)]
        earlier = _in_rank_order(ranked) + self.dropped
        dropped = [result for result in earlier if _loose_identity(result) not in still_listed]
        return StoredPage(listed, dropped, max(self.length, len(listed)))

    def dropped_with_ranks(self, first_rank: int) -> list[Result]:
        """Each at its last place on this page, which starts at `first_rank` whatever ranks were posted."""
        first_posted = min((result.rank or 1 for result in self.results()), default=1)
        last_rank = first_rank + max(self.length - 1, 0)
        return [
            replace(result, rank=min(first_rank + (result.rank or 1) - first_posted, last_rank))
            for result in self.dropped
        ]


class PagedSearch(msgspec.Struct, kw_only=True, eq=False, weakref=True):
    id: str
    key: bytes
    engine: str
    query: str
    started: datetime
    pages: dict[int, StoredPage]
    language: str | None = None
    cache: bytes | None = None  # The pipeline's. It holds the results' words and vectors.
    private_scope: str | None = None  # None for a search that is not private.
    unsaved: frozenset[int] = frozenset()  # Pages that wait to be written.
    withheld: frozenset[int] = frozenset()  # Pages posted while saving was off, and never written.
    indexes: dict[int, str] = {}  # Memoises `word_index`.

    @classmethod
    def begun_by(cls, page: Page) -> Self:
        return cls(
            id=new_id(),
            key=page.key(),
            engine=page.engine,
            query=page.query,
            started=datetime.now(UTC),
            pages={},
            private_scope=(page.scope or "") if page.private else None,
        )

    def is_continued_by(self, page: Page) -> bool:
        """False for a first page with mostly other results, as after a filter that the scope lacks."""
        if page.page != 1 or 1 not in self.pages:
            return True
        comparable = min(len(page.results), len(self.pages[1].listed))
        if comparable < MIN_RESULTS_TO_COMPARE:
            return True
        known = {_loose_identity(result) for stored in self.pages.values() for result in stored.results()}
        shared = known.intersection(map(_loose_identity, page.results))
        return len(shared) >= MIN_SHARED * min(comparable, len(known))

    def with_page(self, page: Page) -> Self:
        stored = self.pages.get(page.page, StoredPage()).reposted(page.results)
        return replace(
            self,
            pages=self.pages | {page.page: stored},
            unsaved=self.unsaved | {page.page},
            # Results that were dropped from a withheld page keep it off the disk.
            withheld=self.withheld if stored.dropped else self.withheld - {page.page},
            indexes={},
        )

    def results(self) -> list[Result]:
        """Each result once, with the engine's rank. A repeat leaves a gap in the ranks.

        A result that its page no longer lists keeps the rank that it last had, which its successor shares.
        """
        listed: list[Result] = []
        dropped: list[Result] = []
        for number, first_rank in self._first_ranks().items():
            page = self.pages[number]
            in_order = enumerate(_in_rank_order(page.listed), first_rank)
            listed += (replace(result, rank=rank) for rank, result in in_order)
            dropped += page.dropped_with_ranks(first_rank)
        return _in_rank_order(without_repeats(listed + dropped))

    def word_index(self, page: int) -> str:
        if page not in self.indexes:
            self.indexes[page] = page_index(self.pages[page].results())
        return self.indexes[page]

    def _first_ranks(self) -> dict[int, int]:
        """The rank at which each page starts, in page order."""
        first_ranks: dict[int, int] = {}
        after_listed = after_longest = 1  # Where the previous page ends now, and where it ended at most.
        for number, page in sorted(self.pages.items()):
            posted = min((result.rank or 0 for result in page.listed or page.dropped), default=0)
            follows_gap = number > 1 and number - 1 not in self.pages
            # Posted ranks are often estimates, so they only decide what the earlier pages leave open.
            if posted >= after_listed and (follows_gap or posted <= after_longest):
                first_ranks[number] = posted
            else:
                first_ranks[number] = after_longest
            after_listed = first_ranks[number] + len(page.listed)
            after_longest = first_ranks[number] + page.length
        return first_ranks


def identity(result: Result) -> object:
    """Two results are the same if they have the same URL, or no URL and the same text."""
    return result.url or (result.title or "", result.snippet or "")


def without_repeats(results: Iterable[Result]) -> list[Result]:
    """Keeps the first of equal results."""
    firsts: dict[object, Result] = {}
    for result in results:
        firsts.setdefault(identity(result), result)
    return list(firsts.values())


def _loose_identity(result: Result) -> object:
    """An engine may reword a snippet on a second load, so site and title identify a result with no URL."""
    if not result.url and result.site and result.title:
        return "site", result.site, result.title
    return identity(result)


def _in_rank_order(results: list[Result]) -> list[Result]:
    placed = sorted(enumerate(results, 1), key=lambda pair: pair[1].rank or pair[0])
    return [result for _, result in placed]
