"""Searches that live in memory only: private ones, and those that could not or should not be saved."""

from collections.abc import Callable

from sidelight.search import characters
from sidelight.store.pages import PagedSearch

MAX_SEARCHES = 200
MAX_BYTES = 16 * 2**20


class InMemorySearches:
    """When it is full, the search that was changed least recently is evicted. The latest always stays."""

    def __init__(self) -> None:
        self._searches: dict[str, PagedSearch] = {}
        self._sizes: dict[str, int] = {}

    def latest_with_key(self, key: bytes) -> PagedSearch | None:
        return next((search for search in reversed(self._searches.values()) if search.key == key), None)

    def by_id(self, search_id: str) -> PagedSearch | None:
        return self._searches.get(search_id)

    def put(self, search: PagedSearch) -> None:
        self.remove(search.id)
        self._searches[search.id] = search
        text_size = sum(characters(page.results()) for page in search.pages.values())
        self._sizes[search.id] = text_size + len(search.cache or b"")
        while len(self._sizes) > 1 and self._is_over_limit():
            self.remove(next(iter(self._searches)))

    def remove(self, search_id: str) -> None:
        self._searches.pop(search_id, None)
        self._sizes.pop(search_id, None)

    def remove_where(self, condition: Callable[[PagedSearch], bool]) -> list[str]:
        """Returns the ids of those removed."""
        chosen = [search.id for search in self._searches.values() if condition(search)]
        for search_id in chosen:
            self.remove(search_id)
        return chosen

    def _is_over_limit(self) -> bool:
        return len(self._sizes) > MAX_SEARCHES or sum(self._sizes.values()) > MAX_BYTES
