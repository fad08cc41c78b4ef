import http.client
import json
from contextlib import closing

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from sidelight.search import MAX_RESULTS
from sidelight.server.reading import parsed
from sidelight.server.service import MAX_BODY
from sidelight.store.home import Home
from support.store import sql

PAGE = {"query": "otter", "engine": "bing", "page": 1, "private": False, "results": [{"title": "Otter"}]}


def without(field):
    return {key: value for key, value in PAGE.items() if key != field}


@pytest.mark.parametrize(
    ("body", "named"),
    [
        (b"", "JSON"),
        (b'{"query": ', "JSON"),
        (b'{"query": "\xff"}', "UTF-8"),
        (rb'{"query": "\ud8zz"}', "JSON"),
        pytest.param(b'{"x":' + b"[" * 100_000, "JSON", id="deep"),
        ([], "object"),
        (without("results"), "results"),
        (without("engine"), "engine"),
        (without("private"), "private"),
        (PAGE | {"private": "no"}, "private"),
        (PAGE | {"page": 0}, "page"),
        (PAGE | {"page": 10**30}, "page"),
        (PAGE | {"query": 5}, "query"),
        (PAGE | {"results": [{"title": "Fine"}, {"url": "https://a.example/"}]}, "results[1]"),
        (PAGE | {"results": [{"title": ["Otter"]}]}, "results[0].title"),
        (PAGE | {"results": [{"title": "x"}] * (MAX_RESULTS + 1)}, "results"),
        (PAGE | {"page": 2, "results": [{"title": str(n)} for n in range(MAX_RESULTS)]}, "results"),
        pytest.param(b"[" + b"[]," * 2**20 + b"0]", "values", id="many values"),
        (PAGE | {"settings": {"n": 5_000}}, "`settings.n` must be at most 2000"),
        (PAGE | {"settings": {"delta": 0}}, "`settings.delta` must be more than 0"),
        (PAGE | {"settings": {"method": "magic"}}, "method"),
    ],
)
def test_a_bad_page_is_named_and_changes_nothing(daemon, body, named):
    daemon.ask("POST", "/v1/pages", PAGE)
    before = daemon.ask("GET", "/v1/searches?q=otter")
    status, reply = daemon.request("POST", "/v1/pages", body)
    assert status == 400 and named in reply["error"] and "\n" not in reply["error"]
    assert daemon.ask("GET", "/v1/searches?q=otter") == before


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "named"),
    [
        ("GET", "/v1/searches?limit=many", None, 400, "limit"),
        ("GET", "/v1/searches?before=yesterday", None, 400, "before"),
        ("GET", "/v1/searches?before=0001-01-01T00:00:00%2B05:00", None, 400, "before"),
        ("DELETE", "/v1/searches/nothing", None, 404, "nothing"),
        ("DELETE", "/v1/searches?id=1", None, 400, "id"),
        ("PUT", "/v1/settings", {"retention_days": -1}, 400, "retention_days"),
        ("PUT", "/v1/settings", {}, 400, "retention_days"),
        ("POST", "/v1/export?format=pdf", {}, 400, "format"),
        ("POST", "/v1/export?format=csv", {}, 400, "id"),
        ("POST", "/v1/read?name=cat.png", b"\x89PNG\r\n\x1a\n\0\0\0", 400, "cat.png"),
        ("POST", "/v1/searches/cluster", {"searches": []}, 400, "searches"),
        ("GET", "/v1/cluster", None, 405, "Method"),
        ("GET", "/v2/cluster", None, 404, "Not Found"),
    ],
)
def test_other_mistakes_are_named(daemon, method, path, body, status, named):
    found, reply = daemon.request(method, path, body)
    assert found == status and named in reply["error"]


@pytest.mark.parametrize("index", [-1, 1])
def test_an_answer_that_points_past_its_results_is_not_exported(daemon, index):
    answer = daemon.ask("POST", "/v1/cluster", PAGE) | {"other": [index]}
    status, reply = daemon.request("POST", "/v1/export?format=markdown", answer)
    assert status == 400 and "index" in reply["error"]


def test_a_body_over_the_limit_is_refused_before_it_is_sent(daemon):
    with closing(http.client.HTTPConnection("127.0.0.1", daemon.address["port"], timeout=60)) as connection:
        headers = {"Authorization": f"Bearer {daemon.address['token']}", "Content-Length": MAX_BODY + 1}
        connection.request("POST", "/v1/cluster", headers=headers)
        response = connection.getresponse()
        assert response.status == 413 and f"{MAX_BODY:,}" in json.load(response)["error"]


def test_a_byte_order_mark_and_megabytes_are_fine(daemon):
    body = b"\xef\xbb\xbf" + json.dumps(PAGE).encode() + b"\r\n" + b" " * 2**22
    assert daemon.ask("POST", "/v1/cluster", body)["other"] == [0]


def test_half_an_emoji_does_not_cost_the_page(daemon):
    """Engines cut snippets by UTF-16 units, and JSON.stringify writes the half that is left."""
    answer = daemon.post_page("otter", [{"title": "Cut \ud83e", "snippet": "\udda6 whole 🦦 \\ud83e"}])
    assert (answer["results"][0]["title"], answer["results"][0]["snippet"]) == (
        "Cut \ufffd",
        "\ufffd whole 🦦 \\ud83e",
    )


@settings(max_examples=200)
@given(st.lists(st.sampled_from(["\ud83e", "\udda6", "\\", "ud83e", "udda6", "é"])).map("".join))
def test_only_lone_halves_are_replaced(text):
    expected = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    assert parsed(json.dumps(text).encode()) == expected


def test_what_was_stored_under_wider_limits_still_opens(daemon):
    search = daemon.post_page("otter", [{"title": "Otter"}])["search"]
    long = "otter " * 16_000
    sql(Home(daemon.data), "UPDATE pages SET results = ?, checksum = NULL", json.dumps([{"snippet": long}]))
    answer = daemon.ask("POST", "/v1/searches/cluster", {"searches": [search]})
    assert answer["results"][0]["snippet"] == daemon.history()[0]["results"][0]["snippet"] == long
    assert len(daemon.post_page("otter", [{"title": "More"}], 2)["results"]) == 2


values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["title", "snippet", "url", "rank", "n", "delta"]), inner)
    ),
    max_leaves=6,
)


@settings(max_examples=150, suppress_health_check=list(HealthCheck))
@given(field=st.sampled_from([*PAGE, "scope", "id", "settings"]), value=values)
def test_any_value_in_any_field_is_answered_or_refused(daemon, field, value):
    status, reply = daemon.request("POST", "/v1/pages", PAGE | {field: value})
    assert (status, "clusters" in reply, "error" in reply) in [(200, True, False), (400, False, True)]
