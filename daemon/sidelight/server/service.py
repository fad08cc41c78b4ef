"""The daemon's work, done on threads so that the event loop stays free."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import datetime
from itertools import chain, islice, zip_longest
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import msgspec

from sidelight import pipeline
from sidelight.answer import Answer
from sidelight.errors import SidelightError
from sidelight.search import Search, Settings, characters, within_limits
from sidelight.store.finding import Question, Summary
from sidelight.store.history import History
from sidelight.store.home import Home
from sidelight.store.pages import Page, PagedSearch, ranked_once
from sidelight.values import BETWEEN_QUERIES, shared_words

MAX_BODY = 16 * 2**20
MAX_ANSWER_BODY = 3 * MAX_BODY  # An answer has each snippet twice, and the groups.
EXPIRY_SECONDS = 600
# A search within both is what a tab sends. Larger ones queue apart, so that they never hold up a tab.
SMALL_RESULTS, SMALL_CHARACTERS = 500, 300_000

Value = TypeVar("Value")
log = logging.getLogger(__name__)


class Service:
    def __init__(self, home: Home) -> None:
        self._history = History(home)
        self._store_thread = ThreadPoolExecutor(1, "store")
        self._quick_lane = ThreadPoolExecutor(2, "quick")
        self._slow_lane = ThreadPoolExecutor(2, "slow")
        self._turns: WeakValueDictionary[bytes, asyncio.Lock] = WeakValueDictionary()

    async def history(self, work: Callable[[History], Value]) -> Value:
        """It is done even if the caller hangs up."""
        return await asyncio.shield(asyncio.wrap_future(self._store_thread.submit(work, self._history)))

    async def slowly(self, work: Callable[[], Value]) -> Value:
        return await asyncio.wrap_future(self._slow_lane.submit(work))

    async def cluster(self, search: Search) -> Answer:
        return await self._in_lane(search, lambda: pipeline.answer_search(search))

    async def add_page(self, page: Page) -> dict[str, Any]:
        """The page is on disk before it is answered, and only once it has proved usable."""
        async with self._turns.setdefault(page.key(), asyncio.Lock()):
            draft = await self.history(lambda history: history.draft(page))
            search = Search(
                id=page.id, query=page.query, results=within_limits(draft.results()), settings=page.settings
            )
            answer = await self._in_lane(search, lambda: _continue(draft, search))
            reply = msgspec.structs.asdict(answer) | {"search": draft.id, "pages": sorted(draft.pages)}
            try:
                return reply | {"saved": await self.history(lambda history: history.keep(draft))}
            except SidelightError as error:
                return reply | {"saved": False, "warning": f"Nothing was saved. {error}"}

    async def cluster_together(self, ids: list[str], settings: Settings) -> Answer:
        """Each search's first result, then each one's second, and so on."""
        searches = await self.history(lambda history: list(map(history.get, dict.fromkeys(ids))))
        if len(searches) == 1:  # It opens with its own ranks, and even if it was stored under wider limits.
            results = searches[0].results()
        else:
            by_rank = chain.from_iterable(zip_longest(*(search.results() for search in searches)))
            results = within_limits(await asyncio.to_thread(ranked_once, filter(None, by_rank), 1, set()))
        query = BETWEEN_QUERIES.join(dict.fromkeys(search.query for search in searches))
        answer = await self.cluster(Search(query=shared_words(query), results=results, settings=settings))
        return msgspec.structs.replace(answer, query=query)

    async def find(self, text: str, before: datetime | None, offset: int, limit: int) -> list[Summary]:
        """The store's thread only fetches, a batch at a time, so pages are stored meanwhile."""
        question = Question(text)
        batches = self._history.candidates(question, before)
        fetched = iter(lambda: self._store_thread.submit(next, batches, None).result(), None)
        found = question.best_first(chain.from_iterable(fetched))
        return await asyncio.to_thread(lambda: list(islice(found, offset, offset + limit)))

    async def warm_up(self) -> None:
        try:
            await self.slowly(pipeline.warm_up)
            with suppress(SidelightError):  # Expiry reports the same trouble.
                await self.history(History.check)
        except Exception:
            log.exception("Warming up failed")

    async def keep_expiring(self) -> None:
        while True:
            try:
                await self.history(History.expire)
            except SidelightError as error:
                log.warning("Old searches could not be removed. %s", error)
            await asyncio.sleep(EXPIRY_SECONDS)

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
            draft.words_of(page)  # Here, since every tab waits for the store's thread.
    return answer
