import asyncio
import threading

import pytest

from sidelight import model, pipeline
from sidelight.search import Result, Search, checked
from sidelight.server.service import SMALL_RESULTS, Service
from sidelight.store.history import History
from support.daemon import PATIENCE


def test_large_searches_do_not_hold_up_a_tab(home, monkeypatch):
    """The large ones are held back here until the tab has its answer, so nothing depends on time."""
    tab_answered, answer_search = threading.Event(), pipeline.answer_search

    def held_back(search):
        assert search.id == "tab" or tab_answered.wait(PATIENCE)
        return answer_search(search)

    async def race():
        service = Service(home)
        large = Search(results=[Result(title="Otter")] * (SMALL_RESULTS + 1))
        waiting = [asyncio.create_task(service.cluster(large)) for _ in range(8)]
        await asyncio.sleep(0)
        await service.cluster(Search(id="tab", results=[Result(title="Heron")]))
        assert not any(task.done() for task in waiting)
        tab_answered.set()
        await asyncio.gather(*waiting)

    monkeypatch.setattr(pipeline, "answer_search", held_back)
    asyncio.run(race())


@pytest.mark.skipif(not model.load(), reason="needs the sentence model")
def test_another_setting_embeds_no_result_again_until_something_is_forgotten(home, jaguar, monkeypatch):
    embedded, vector = [], model.Encoder.vector
    monkeypatch.setattr(
        model.Encoder, "vector", lambda self, text: embedded.append(text) or vector(self, text)
    )

    async def results_embedded(service, n):
        search = checked({"query": "jaguar", "results": jaguar, "settings": {"n": n}}, Search)
        fresh = pipeline.answer_search(search)
        embedded.clear()
        answer = await service.cluster(search, reuse=True)
        assert [each.members for each in answer.clusters] == [each.members for each in fresh.clusters]
        return sum(jaguar[0]["snippet"][-30:] in text for text in embedded)

    async def change_settings():
        service = Service(home)
        assert await results_embedded(service, 5) > 0
        assert await results_embedded(service, 50) == 0
        await service.forget(History.forget_all)
        assert await results_embedded(service, 50) > 0

    asyncio.run(change_settings())
