"""The routes that rank a search on each keystroke."""

import asyncio

import pytest

from sidelight import model
from sidelight.search import Search, checked
from sidelight.server.service import Service
from sidelight.server.steerings import MAX_HELD
from sidelight.store.pages import Page

TYPED = "guitar xylophonist"


def prepare(daemon, results, **fields):
    search = {"query": "jaguar", "results": results} | fields
    return "/v1/steerings/" + daemon.ask("POST", "/v1/steerings", search)["steering"]


@pytest.mark.parametrize("wish", [{"want": "guitar"}, {"like": [7]}, {"want": "-vintage", "like": [7]}])
def test_it_ranks_as_the_settings_do(daemon, jaguar, wish):
    answer = daemon.ask("POST", "/v1/cluster", {"query": "jaguar", "results": jaguar, "settings": wish})
    assert answer["matches"]
    stored = daemon.post_page("jaguar", jaguar)["search"]
    steered = daemon.ask("POST", prepare(daemon, jaguar, search=stored), wish)
    assert steered == {"matches": answer["matches"], "finds": answer["finds"]}


@pytest.mark.parametrize(
    ("private", "method", "path", "body"),
    [
        (False, "DELETE", "/v1/searches/{}", None),
        (False, "DELETE", "/v1/searches", None),
        (True, "DELETE", "/v1/private", None),
        (False, "PUT", "/v1/settings", {"retention_days": 0}),
    ],
)
def test_forgetting_drops_it(daemon, jaguar, private, method, path, body):
    search = daemon.post_page("jaguar", jaguar[:10], private=private)["search"]
    steering = prepare(daemon, jaguar[:10], search=search)
    assert daemon.ask("POST", steering, {"want": TYPED})["matches"]
    daemon.ask(method, path.format(search), body)
    assert daemon.request("POST", steering, {"want": TYPED})[0] == 404


def test_what_is_typed_reaches_no_file(daemon, jaguar):
    steering = prepare(daemon, jaguar[:10], search=daemon.post_page("jaguar", jaguar[:10])["search"])
    assert daemon.request("POST", steering, {"want": TYPED})[0] == 200
    assert daemon.request("POST", steering, {"want": TYPED, "like": [10]})[0] == 400
    assert not daemon.files_holding("xylophonist")


def test_only_the_last_few_are_held(daemon, jaguar):
    paths = [prepare(daemon, jaguar[: 2 + count], search="unknown") for count in range(MAX_HELD + 1)]
    statuses = [daemon.request("POST", path, {"want": "cat"})[0] for path in paths]
    assert statuses == [404] + [200] * MAX_HELD


@pytest.mark.skipif(not model.load(), reason="needs the sentence model")
@pytest.mark.parametrize("source", ["stored", "private", "file"])
def test_no_result_is_embedded_again(home, jaguar, monkeypatch, source):
    embedded, vector = [], model.Encoder.vector
    monkeypatch.setattr(
        model.Encoder, "vector", lambda self, text: embedded.append(text) or vector(self, text)
    )
    posted = {"query": "jaguar", "results": jaguar[:20]}

    def results_embedded():
        return sum(result["snippet"][-30:] in text for result in jaguar for text in embedded)

    async def answer_then_steer():
        service, search, stored_id = Service(home), checked(posted, Search), None
        if source == "file":
            await service.cluster(search, reuse=True)
        else:
            page = posted | {"engine": "google", "page": 1, "private": source == "private"}
            stored_id = (await service.add_page(checked(page, Page)))["search"]
        before = results_embedded()
        steering = await service.build_steering(search, stored_id)
        assert steering.steer("guitar", []).matches
        assert results_embedded() == before > 0

    asyncio.run(answer_then_steer())
