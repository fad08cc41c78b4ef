"""How an engine's pages join into one search."""

import hashlib
import secrets
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from typing import Annotated, Self

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from sidelight.search import MAX_QUERY, Result, Search
from sidelight.store.words import page_words
from sidelight.values import normalised

JOIN_PERIOD = timedelta(hours=24)
ID_BYTES = 6


class Page(Search, frozen=True, kw_only=True):
    engine: Annotated[str, Meta(min_length=1, max_length=300)]
    page: Annotated[int, Meta(ge=1, le=100_000)]
    private: bool
    scope: Annotated[str, Meta(max_length=MAX_QUERY)] | None = None

    def key(self) -> bytes:
        """What the pages of one search agree in. A digest, so that the scope itself is never stored."""
        agreed = (self.engine, normalised(self.query), self.private, self.scope or "")
        return hashlib.sha256(msgspec.json.encode(agreed)).digest()


class PagedSearch(msgspec.Struct, kw_only=True, eq=False, weakref=True):
    id: str
    key: bytes
    engine: str
    query: str
    started: datetime
    pages: dict[int, list[Result]]
    language: str | None = None
    cache: bytes | None = None  # The pipeline's. It holds the results' words and vectors.
    private_scope: str | None = None  # None for a search that is not private.
    unsaved: frozenset[int] = frozenset()  # Pages that wait to be written.
    withheld: frozenset[int] = frozenset()  # Pages that must never be: they came while nothing was kept.
    words: dict[int, str] = {}  # What `words_of` has worked out.

    @classmethod
    def begun_by(cls, page: Page) -> Self:
        return cls(
            id=secrets.token_hex(ID_BYTES),
            key=page.key(),
            engine=page.engine,
            query=page.query,
            started=datetime.now(UTC),
            pages={},
            private_scope=(page.scope or "") if page.private else None,
        )

    def with_page(self, page: Page) -> Self:
        """What the page's earlier self had and it lacks comes after it: it may be on no other page here."""
        listed = set(map(_likeness, page.results))
        displaced = [old for old in _by_rank(self.pages.get(page.page, [])) if _likeness(old) not in listed]
        ranks = (result.rank or position for position, result in enumerate(page.results, 1))
        after = max(ranks, default=(displaced[0].rank or 1) - 1 if displaced else 0)
        return replace(
            self,
            pages=self.pages | {page.page: page.results + _ranked(displaced, after + 1)},
            unsaved=self.unsaved | {page.page},
            withheld=self.withheld if displaced else self.withheld - {page.page},
            words={},
        )

    def results(self) -> list[Result]:
        """Ranked in page order. After a missing page, a posted rank tells how many results were skipped."""
        joined: list[Result] = []
        seen: set[object] = set()
        next_rank = 1
        for number in sorted(self.pages):
            results = _by_rank(self.pages[number])
            if results and number > 1 and number - 1 not in self.pages:
                next_rank = max(next_rank, results[0].rank or 1)
            fresh = ranked_once(results, next_rank, seen)
            joined += fresh
            next_rank += len(fresh)
        return joined

    def words_of(self, page: int) -> str:
        if page not in self.words:
            self.words[page] = page_words(self.query, self.pages[page])
        return self.words[page]


def ranked_once(results: Iterable[Result], first_rank: int, seen: set[object]) -> list[Result]:
    """Of two with the same URL, or no URL and the same text, the first stays. `seen` takes these in."""
    fresh = []
    for result in results:
        if (identity := _identity(result)) not in seen:
            seen.add(identity)
            fresh.append(result)
    return _ranked(fresh, first_rank)


def _identity(result: Result) -> object:
    return result.url or (result.title or "", result.snippet or "")


def _likeness(result: Result) -> object:
    """On a second load an engine may word a snippet anew, so with no URL, site and title tell a result."""
    if not result.url and result.site and result.title:
        return "site", result.site, result.title
    return _identity(result)


def _ranked(results: list[Result], first_rank: int) -> list[Result]:
    return [replace(result, rank=rank) for rank, result in enumerate(results, first_rank)]


def _by_rank(results: list[Result]) -> list[Result]:
    placed = sorted(enumerate(results, 1), key=lambda pair: pair[1].rank or pair[0])
    return [result for _, result in placed]
