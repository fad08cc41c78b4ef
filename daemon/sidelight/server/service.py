"""The work behind the routes, done on threads so that the event loop stays free.

One thread owns the history. Clustering runs in one of two thread pools, the quick and the slow *lane*.
`Service.add_page` is the path of a search from the extension.
"""

import asyncio
import logging
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import suppress
from itertools import chain, zip_longest
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from msgspec.structs import asdict, replace

from sidelight import model, pipeline
from sidelight.answer import Answer
from sidelight.errors import SidelightError
from sidelight.search import Result, Search, Settings, characters, within_limits
from sidelight.server.recent_work import RecentWork
from sidelight.server.steerings import Steerings
from sidelight.store.finding import Finder
from sidelight.store.history import History
from sidelight.store.home import Home
from sidelight.store.marks import Remembered, marks_on, recalled, without_opened_finds
from sidelight.store.meaning import Embedding, model_name
from sidelight.store.pages import Page, PagedSearch, without_repeats
from sidelight.store.queries import SearchHeader
from sidelight.store.question import Question
from sidelight.store.saved import Choice, SavedRecord
from sidelight.values import BETWEEN_QUERIES, shared_words

MAX_BODY = 16 * 2**20
MAX_ANSWER_BODY = 3 * MAX_BODY  # An answer has each snippet twice, and the groups.
EXPIRY_SECONDS = 600
# A tab's search is within both limits. Larger ones use the slow lane, so that they never delay a tab.
SMALL_RESULTS, SMALL_CHARACTERS = 500, 300_000

Value = TypeVar("Value")
log = logging.getLogger(__name__)


class Service:
    def __init__(self, home: Home) -> None:
        self._history = History(home)
        self._store_thread = ThreadPoolExecutor(1, "store")
        self._quick_lane = ThreadPoolExecutor(2, "quick")
        self._slow_lane = ThreadPoolExecutor(2, "slow")
        self._search_locks: WeakValueDictionary[bytes, asyncio.Lock] = WeakValueDictionary()
        self._recent_work = RecentWork()
        self.steerings = Steerings()

    async def history(self, work: Callable[[History], Value]) -> Value:
        """Runs `work` on the store's thread. It completes even if the client disconnects."""
        return await asyncio.shield(asyncio.wrap_future(self._store_thread.submit(work, self._history)))

    async def forget(self, work: Callable[[History], Value]) -> Value:
        """Like `history`, for work that may delete searches: it clears the in-memory caches first."""
        self._recent_work = RecentWork()
        self.steerings.clear()
        return await self.history(work)

    async def in_slow_lane(self, work: Callable[[], Value]) -> Value:
        return await asyncio.wrap_future(self._slow_lane.submit(work))

    async def cluster(self, search: Search, reuse: bool = False) -> Answer:
        """With `reuse`, the same results under other settings are not embedded again."""
        answer = self._recent_work.answer if reuse else pipeline.answer_search
        return await self._in_lane(search, lambda: answer(search))

    async def build_steering(self, search: Search, stored_id: str | None) -> pipeline.Steering:
        """Reuses the vectors of the search's answer, if they are still cached."""
        cache = self._recent_work.cache_for(search)
        if cache is None and stored_id:
            with suppress(SidelightError):
                cache = await self.history(lambda history: history.cache_of(stored_id))
        return await self._in_lane(search, lambda: pipeline.steering(search, cache))

    async def add_page(self, page: Page) -> dict[str, Any]:
        """Joins the page to its search, clusters all the results, and then stores the page and answers.

        Storing comes after clustering, so that a page which makes clustering fail is not kept.
        """
        async with self._lock_for(page.key()):
            draft = await self.history(lambda history: history.draft(page))
            search = Search(
                id=page.id, query=page.query, results=within_limits(draft.results()), settings=page.settings
            )
            answer = await self._in_lane(search, lambda: _continue(draft, search))
            outcome: dict[str, Any] = {"search": draft.id, "pages": sorted(draft.pages)}
            try:
                outcome["saved"] = await self.history(lambda history: history.keep(draft))
            except SidelightError as error:
                outcome |= {"saved": False, "warning": f"Nothing was saved. {error}"}
        remembered = await self.remembered(search, answer.language, page.private)
        if outcome["saved"] and len(draft.pages) == 1:
            self._embed_later(SearchHeader(draft.id, draft.query, draft.started, draft.language))
        return asdict(without_opened_finds(answer, remembered.marks)) | outcome | asdict(remembered)

    async def remembered(self, search: Search, language: str | None, private: bool) -> Remembered:
        """The search's marks and recalled pages. Empty if it is private, or history is off or unreadable."""
        with suppress(SidelightError):
            if not private and (preferences := await self.history(History.preferences)).retention_days:
                saved = await self.history(lambda history: history.saved.pages())
                return await asyncio.to_thread(
                    lambda: Remembered(
                        marks=marks_on(search.results, saved),
                        recalled=recalled(search.query, language, search.results, saved),
                        can_star=True,
                        records_opened=preferences.remember_opened,
                    )
                )
        return Remembered()

    async def save_choice(self, choice: Choice, save: Callable[[History, Choice], Value]) -> Value:
        """A click can come while its page is still being clustered, so it waits for that page."""
        async with self._lock_for(choice.key()):
            outcome = await self.history(lambda history: save(history, choice))
        if outcome:
            saved = await self.history(lambda history: history.saved.pages())
            for record in saved.records_of(choice.result):
                if record.id not in saved.embeddings:
                    self._embed_later(record)
        return outcome

    async def cluster_together(self, ids: list[str], settings: Settings) -> Answer:
        recent_work = self._recent_work  # Taken first, so that forgetting meanwhile discards this work.
        searches = await self.history(lambda history: list(map(history.get, dict.fromkeys(ids))))
        if len(searches) == 1:  # It opens with its own ranks, and even if it was stored under wider limits.
            results = searches[0].results()
        else:
            results = within_limits(await asyncio.to_thread(_interleaved, searches))
        query = BETWEEN_QUERIES.join(dict.fromkeys(search.query for search in searches))
        search = Search(query=shared_words(query), results=results, settings=settings)
        cache = await self.history(lambda history: history.cache_of(ids[0]))
        answer = await self._in_lane(search, lambda: recent_work.answer(search, cache))
        saved = await self.history(lambda history: history.saved.pages())
        marks = await asyncio.to_thread(marks_on, results, saved)
        return replace(without_opened_finds(answer, marks), query=query)

    async def find(self, question: Question, work: Callable[[Finder], Value]) -> Value:
        """Only short reads run on the store's thread. A disconnect cancels the work at its next read."""
        abandoned = threading.Event()

        def run(step: Callable[[History], Any]) -> Any:
            if abandoned.is_set():
                raise CancelledError
            return self._store_thread.submit(step, self._history).result()

        try:
            return await asyncio.to_thread(lambda: work(Finder(run, question)))
        finally:
            abandoned.set()

    async def warm_up(self) -> None:
        try:
            await self.in_slow_lane(pipeline.warm_up)
            with suppress(SidelightError):  # `keep_expiring` logs the same error.
                await self.history(lambda history: history.saved.pages())
                await self.history(History.check)
                await self._embed_stored_queries()
        except Exception:
            log.exception("Warming up failed")

    async def keep_expiring(self) -> None:
        while True:
            try:
                await self.history(History.expire)
            except SidelightError as error:
                log.warning("Old searches could not be removed. %s", error)
            self._recent_work.drop_if_unused_for(EXPIRY_SECONDS)
            await asyncio.sleep(EXPIRY_SECONDS)

    def _lock_for(self, search_key: bytes) -> asyncio.Lock:
        return self._search_locks.setdefault(search_key, asyncio.Lock())

    async def _embed_stored_queries(self) -> None:
        """Earlier releases stored no vectors. English only, since the other model is large."""
        embedded = await self.history(lambda history: history.saved.embedded_searches())
        for header in await self.history(History.headers):
            is_due = header.id not in embedded and model_name(header.language) == model.ENGLISH.name
            if is_due and not await asyncio.wrap_future(self._embed_later(header)):
                return  # There is no model.

    def _embed_later(self, item: SavedRecord | SearchHeader) -> Future[Embedding | None]:
        """A failure needs no report, since finding embeds what is still missing."""
        return self._store_thread.submit(self._history.saved.embed, item)

    async def _in_lane(self, search: Search, work: Callable[[], Value]) -> Value:
        usual = search.settings == Settings(granularity=search.settings.granularity)
        small = len(search.results) <= SMALL_RESULTS and characters(search.results) <= SMALL_CHARACTERS
        return await asyncio.wrap_future(
            (self._quick_lane if usual and small else self._slow_lane).submit(work)
        )


def _continue(draft: PagedSearch, search: Search) -> Answer:
    answer, draft.cache = pipeline.continue_search(search, draft.cache)
    draft.language = answer.language
    if draft.private_scope is None:
        for page in draft.unsaved:
            draft.word_index(page)  # Built here, to keep the work off the store's one thread.
    return answer


def _interleaved(searches: list[PagedSearch]) -> list[Result]:
    """Each search's first result, then each one's second, and so on."""
    by_rank = chain.from_iterable(zip_longest(*(search.results() for search in searches)))
    results = without_repeats(filter(None, by_rank))
    return [replace(result, rank=rank) for rank, result in enumerate(results, 1)]
