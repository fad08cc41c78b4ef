"""The user's searches, on disk or in memory: joining, keeping, finding, forgetting."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import partial
from weakref import WeakSet

from sqlite_utils import Database

from sidelight.errors import InputError, SidelightError
from sidelight.store import queries
from sidelight.store.damage import Damage
from sidelight.store.database import DatabaseFile
from sidelight.store.finding import Question
from sidelight.store.home import Home
from sidelight.store.pages import JOIN_PERIOD, Page, PagedSearch
from sidelight.store.preferences import Preferences, read_preferences, write_preferences
from sidelight.store.shelf import MAX_SEARCHES, Shelf

SEARCHES_AT_A_TIME = 100
CLOCK_SLACK = timedelta(hours=1)  # A time further ahead than this came from a wrong clock, or meets one.


class UnknownSearchError(InputError):
    def __init__(self, search_id: str, forgotten: bool = False) -> None:
        super().__init__(f"There is no search {search_id!r}. It may have expired or been forgotten.")
        self.forgotten = forgotten  # Tells a forgotten search in memory from one of an earlier run.


class History:
    """For one thread at a time. Whoever opens it calls `expire` first."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self._file = DatabaseFile(home)
        self._shelf = Shelf()
        self._dropped: deque[str] = deque(maxlen=MAX_SEARCHES)
        # Searches out being clustered. One that is forgotten meanwhile must not come back.
        self._drafts: WeakSet[PagedSearch] = WeakSet()

    def close(self) -> None:
        self._file.close()

    def draft(self, page: Page) -> PagedSearch:
        """The page joined to the earlier ones. Nothing changes until `keep`."""
        key, since = page.key(), datetime.now(UTC) - JOIN_PERIOD
        earlier = self._shelf.by_key(key)
        with suppress(SidelightError):  # `keep` meets the same trouble, and reports it.
            if earlier is None and not page.private and self._file.exists():
                earlier = self._file.run(lambda db: queries.joinable(db, key, since))
        if earlier is None or earlier.started <= since:
            earlier = PagedSearch.begun_by(page)
        draft = earlier.with_page(page)
        self._drafts.add(draft)
        return draft

    def keep(self, draft: PagedSearch) -> bool:
        """Whether its new page went to disk. If not, or on failure, later pages still join it in memory."""
        if draft not in self._drafts:
            return False
        # Withheld until the settings have been read, and allow it.
        due, draft.withheld = draft.unsaved - draft.withheld, draft.withheld | draft.unsaved
        try:
            if saving := bool(due) and draft.private_scope is None and self.preferences().retention_days > 0:
                draft.withheld -= due
                self._file.run(lambda db: queries.save(db, draft))
            draft.unsaved = frozenset()
        finally:
            draft.words.clear()
            if draft.unsaved or draft.withheld:
                self._shelf.put(draft)
            else:
                self._shelf.remove(draft.key)
        return saving

    def get(self, search_id: str) -> PagedSearch:
        search = self._shelf.by_id(search_id) or self._stored(search_id)
        if search is None:
            raise UnknownSearchError(search_id, search_id in self._dropped)
        return search

    def oldest_first(self) -> Iterator[PagedSearch]:
        """One short read each, so that a slow consumer never keeps forgotten text in the WAL."""
        return filter(None, map(self._stored, self._file.read(queries.all_ids) or []))

    def candidates(self, question: Question, before: datetime | None = None) -> Iterator[list[PagedSearch]]:
        """The searches that may match, newest first, in batches between which other work may come."""
        needles = question.needles(self._file.read(queries.languages) or set())
        before = before or queries.END_OF_TIME
        while before:
            batch = partial(queries.newest_first, needles=needles, before=before, among=SEARCHES_AT_A_TIME)
            searches, before = self._file.read(batch) or ([], None)
            yield searches

    def forget(self, search_id: str) -> None:
        if self._drop(lambda search: search.id == search_id and search.private_scope is not None):
            return
        held = self._drop(lambda search: search.id == search_id)
        stored = self._delete(partial(queries.delete, search_id=search_id))
        self._file.drop_copies()
        if not (held or stored):
            raise UnknownSearchError(search_id)

    def forget_all(self) -> None:
        self._drop(lambda search: True)
        self._file.erase()

    def forget_private(self, scope_prefix: str) -> None:
        self._drop(
            lambda search: search.private_scope is not None and search.private_scope.startswith(scope_prefix)
        )

    def preferences(self) -> Preferences:
        return read_preferences(self._home)

    def set_preferences(self, preferences: Preferences) -> None:
        write_preferences(self._home, preferences)
        if not preferences.retention_days:
            self._drop(lambda search: search.private_scope is None)
        self.expire()

    def expire(self) -> None:
        now = datetime.now(UTC)
        self._shelf.remove_where(lambda search: abs(now - search.started) >= JOIN_PERIOD)
        days = self.preferences().retention_days
        if not days:
            self._file.erase()
            return
        limit, latest = now - timedelta(days=days), now + CLOCK_SLACK

        def delete_expired(db: Database) -> bool:
            queries.settle_starts(db, now, latest)
            queries.delete_caches_before(db, now - JOIN_PERIOD)
            queries.delete_damage(db, before=limit)
            return queries.delete_before(db, limit)

        self._delete(delete_expired)
        self._file.drop_copies(lambda oldest_start: not limit <= oldest_start <= latest)

    def check(self) -> None:
        """Mend damage that would hide a search without an error. A page's own shows when it is read."""
        self._file.read(queries.check)

    def damage(self) -> Damage | None:
        return self._file.read(queries.damage)

    def dismiss_damage(self) -> None:
        if self._file.exists():
            self._file.run(queries.delete_damage)

    def _stored(self, search_id: str) -> PagedSearch | None:
        return self._file.read(lambda db: queries.by_id(db, search_id))

    def _drop(self, condition: Callable[[PagedSearch], bool]) -> bool:
        self._drafts -= set(filter(condition, self._drafts))
        dropped = self._shelf.remove_where(condition)
        self._dropped += dropped
        return bool(dropped)

    def _delete(self, delete: Callable[[Database], bool]) -> bool:
        deleted = False

        def work(db: Database) -> None:
            nonlocal deleted
            deleted |= delete(db)  # The work is done again if scrubbing meets damage.
            queries.scrub(db)

        if self._file.exists():
            self._file.run(work)
        return deleted
