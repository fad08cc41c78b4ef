"""The user's searches and saved pages, on disk or in memory: joining, keeping and forgetting them."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import partial
from operator import attrgetter
from weakref import WeakSet

from sqlite_utils import Database

from sidelight.errors import InputError, SidelightError
from sidelight.store import queries, saved_queries
from sidelight.store.damage import Damage
from sidelight.store.database import DatabaseFile
from sidelight.store.home import Home
from sidelight.store.in_memory import MAX_SEARCHES, InMemorySearches
from sidelight.store.pages import JOIN_PERIOD, Page, PagedSearch, new_id
from sidelight.store.preferences import PreferenceChanges, Preferences, change_preferences, read_preferences
from sidelight.store.queries import Counts, SearchHeader
from sidelight.store.saved import Choice, SavedRecord
from sidelight.store.saved_store import SavedStore

CLOCK_SLACK = timedelta(hours=1)  # A time further ahead than this means that a clock was or is wrong.


class UnknownSearchError(InputError):
    def __init__(self, search_id: str, forgotten: bool = False) -> None:
        super().__init__(f"There is no search {search_id!r}. It may have expired or been forgotten.")
        self.forgotten = forgotten  # It was deleted from memory, rather than lost in a restart.


class History:
    """For one thread at a time. Whoever opens it calls `expire` first."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self._file = DatabaseFile(home)
        self._in_memory = InMemorySearches()
        self._dropped_ids: deque[str] = deque(maxlen=MAX_SEARCHES)
        # Searches that are being clustered. One that is forgotten meanwhile must not be saved afterwards.
        self._drafts: WeakSet[PagedSearch] = WeakSet()
        self.saved = SavedStore(self._file)

    def close(self) -> None:
        self._file.close()

    # Searches

    def draft(self, page: Page) -> PagedSearch:
        """The page's search with this page added, or a new search. Nothing is stored until `keep`."""
        earlier = self._latest_with_key(page.key(), page.private)
        if earlier is None or not earlier.is_continued_by(page):
            earlier = PagedSearch.begun_by(page)
        draft = earlier.with_page(page)
        self._drafts.add(draft)
        return draft

    def keep(self, draft: PagedSearch) -> bool:
        """Stores a draft, and returns whether its new page was written to disk.

        If it was not, or writing fails, the search stays in memory, where later pages can still join it.
        """
        if draft not in self._drafts:
            return False
        new_pages = draft.unsaved - draft.withheld
        draft.withheld |= new_pages  # Until the settings have been read, and allow saving.
        try:
            saving = bool(new_pages) and draft.private_scope is None and self.preferences().retention_days > 0
            if saving:
                draft.withheld -= new_pages
                self._file.run(lambda db: queries.save(db, draft))
            draft.unsaved = frozenset()
        finally:
            draft.indexes.clear()
            if draft.unsaved or draft.withheld:
                self._in_memory.put(draft)
            else:
                self._in_memory.remove(draft.id)
        return saving

    def get(self, search_id: str) -> PagedSearch:
        search = self._in_memory.by_id(search_id) or self.stored(search_id)
        if search is None:
            raise UnknownSearchError(search_id, search_id in self._dropped_ids)
        return search

    def stored(self, search_id: str) -> PagedSearch | None:
        return self._file.read(lambda db: queries.by_id(db, search_id))

    def cache_of(self, search_id: str) -> bytes | None:
        if search := self._in_memory.by_id(search_id):
            return search.cache
        return self._file.read(lambda db: queries.cache_of(db, search_id))

    def oldest_first(self) -> Iterator[PagedSearch]:
        """One short read each, so that a slow consumer never keeps forgotten text in the WAL."""
        return filter(None, (self.stored(header.id) for header in reversed(self.headers())))

    def headers(
        self, since: datetime | None = None, before: datetime | None = None, limit: int | None = None
    ) -> list[SearchHeader]:
        """Of the stored searches, newest first."""
        return self._file.read(lambda db: queries.headers(db, since, before, limit)) or []

    def word_indexes(self, search_ids: list[str]) -> list[dict[int, str]]:
        return self._file.read(lambda db: queries.word_indexes(db, search_ids)) or [{} for _ in search_ids]

    def counts(self) -> Counts:
        return self._file.read(queries.counts) or Counts()

    def revision(self) -> str:
        """Changes whenever anything stored does."""
        return self._file.revision()

    # Opened and starred pages

    def note_opened(self, choice: Choice) -> bool:
        """Whether it was recorded. Opening a page again in the same search only renews the time."""
        search = self._search_of(choice)
        if search is None or not (self._may_save(choice, search) and self.preferences().remember_opened):
            return False
        same_page = self.saved.pages().records_of(choice.result)
        earlier = [record.id for record in same_page if record.search == search.id and not record.is_star]
        return self._add_record(earlier[0] if earlier else new_id(), choice, search, is_star=False)

    def star(self, choice: Choice) -> str | None:
        """The star's id, or None where nothing may be kept. Its search need not be stored any more."""
        search = self._search_of(choice)
        if not self._may_save(choice, search):
            return None
        if star := self.saved.pages().star_of(choice.result):
            return star.id
        star_id = new_id()
        self._add_record(star_id, choice, search, is_star=True)
        return star_id

    # Forgetting

    def forget(self, search_id: str) -> int:
        """The stars that were given in the search go too, since they hold its query. Returns their number."""
        if self._drop(lambda search: search.id == search_id and search.private_scope is not None):
            return 0
        was_in_memory = self._drop(lambda search: search.id == search_id)
        stars = self.saved.forget_stars_of(search_id)
        was_stored = self._delete(partial(queries.delete, search_id=search_id))
        self._file.drop_copies()
        if not (was_in_memory or was_stored or stars):
            raise UnknownSearchError(search_id)
        return stars

    def forget_all(self) -> None:
        self._drop(lambda search: True)
        self._erase()

    def forget_private(self, scope_prefix: str) -> None:
        self._drop(
            lambda search: search.private_scope is not None and search.private_scope.startswith(scope_prefix)
        )

    def preferences(self) -> Preferences:
        return read_preferences(self._home)

    def change_preferences(self, changes: PreferenceChanges) -> Preferences:
        preferences = change_preferences(self._home, changes)
        if not preferences.retention_days:
            self._drop(lambda search: search.private_scope is None)
        self.expire()
        if changes.remember_opened is False:
            self._file.drop_copies()
        return preferences

    def expire(self) -> None:
        now = datetime.now(UTC)
        self._in_memory.remove_where(lambda search: abs(now - search.started) >= JOIN_PERIOD)
        preferences = self.preferences()
        if not preferences.retention_days:
            self._erase()
            return
        limit, latest = now - timedelta(days=preferences.retention_days), now + CLOCK_SLACK

        def delete_expired(db: Database) -> bool:
            queries.correct_future_dates(db, now, latest)
            queries.delete_caches_before(db, now - JOIN_PERIOD)
            queries.delete_damage(db, before=limit)
            had_openings = not preferences.remember_opened and saved_queries.delete_openings(db)
            return queries.delete_before(db, limit) or had_openings

        self._delete(delete_expired)
        self._file.drop_copies(lambda oldest_start: not limit <= oldest_start <= latest)

    # Damage

    def check(self) -> None:
        """Repairs damage that would silently hide a search. A damaged page is detected when it is read."""
        self._file.read(queries.check)

    def damage(self) -> Damage | None:
        damage = self._file.read(queries.damage)
        if damage:
            damage.copy = next(map(str, self._file.damaged_copies()), None)
        return damage

    def dismiss_damage(self) -> None:
        if self._file.exists():
            self._file.run(queries.delete_damage)

    def _latest_with_key(self, key: bytes, private: bool) -> PagedSearch | None:
        since = datetime.now(UTC) - JOIN_PERIOD
        found = [self._in_memory.latest_with_key(key)]  # First, since it may have pages that the disk lacks.
        with suppress(SidelightError):  # `keep` gets the same error, and reports it.
            if not private and self._file.exists():
                found.append(self._file.run(lambda db: queries.latest_with_key(db, key, since)))
        recent = [search for search in found if search and search.started > since]
        return max(recent, key=attrgetter("started"), default=None)

    def _search_of(self, choice: Choice) -> PagedSearch | None:
        if choice.search is None:
            return self._latest_with_key(choice.key(), choice.private)
        return self._in_memory.by_id(choice.search) or self.stored(choice.search)

    def _may_save(self, choice: Choice, search: PagedSearch | None) -> bool:
        is_private = choice.private or (search is not None and search.private_scope is not None)
        return not is_private and self.preferences().retention_days > 0

    def _add_record(self, record_id: str, choice: Choice, search: PagedSearch | None, is_star: bool) -> bool:
        record = SavedRecord(
            id=record_id,
            is_star=is_star,
            time=datetime.now(UTC),
            search=search.id if search else None,
            engine=(search or choice).engine,
            query=(search or choice).query,
            language=search.language if search else None,
            result=choice.result,
        )
        return self.saved.add(record)

    def _drop(self, condition: Callable[[PagedSearch], bool]) -> bool:
        """Removes searches from memory, and tells whether there were any."""
        self._drafts -= set(filter(condition, self._drafts))
        dropped = self._in_memory.remove_where(condition)
        self._dropped_ids += dropped
        return bool(dropped)

    def _delete(self, delete: Callable[[Database], bool]) -> bool:
        try:
            deleted = self._file.delete(delete)
        except SidelightError:  # The rows may be gone, though scrubbing failed.
            self.saved.clear_cache()
            raise
        if deleted:
            self.saved.clear_cache()
        return deleted

    def _erase(self) -> None:
        self.saved.clear_cache()
        self._file.erase()
