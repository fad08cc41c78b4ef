"""Searches that live in memory only: private ones, and those that could not or should not be saved."""

from collections.abc import Callable

from sidelight.search import characters
from sidelight.store.pages import PagedSearch

MAX_SEARCHES = 200
MAX_BYTES = 16 * 2**20


class Shelf:
    """When it is full, the search that has waited longest for a page goes. The latest always stays."""

    def __init__(self) -> None:
        self._searches: dict[bytes, PagedSearch] = {}
        self._sizes: dict[bytes, int] = {}

    def by_key(self, key: bytes) -> PagedSearch | None:
        return self._searches.get(key)

    def by_id(self, search_id: str) -> PagedSearch | None:
        return next((search for search in self._searches.values() if search.id == search_id), None)

    def put(self, search: PagedSearch) -> None:
        self.remove(search.key)
        self._searches[search.key] = search
        self._sizes[search.key] = len(search.cache or b"") + sum(map(characters, search.pages.values()))
        while len(self._sizes) > MAX_SEARCHES or (
            len(self._sizes) > 1 and sum(self._sizes.values()) > MAX_BYTES
        ):
            self.remove(next(iter(self._searches)))

    def remove(self, key: bytes) -> None:
        self._searches.pop(key, None)
        self._sizes.pop(key, None)

    def remove_where(self, condition: Callable[[PagedSearch], bool]) -> list[str]:
        """The ids of those that went."""
        chosen = list(filter(condition, self._searches.values()))
        for search in chosen:
            self.remove(search.key)
        return [search.id for search in chosen]
