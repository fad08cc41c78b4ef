"""One search is accepted or refused alike by the library, from a file and over HTTP."""

import json
import math

import pytest

import sidelight
from sidelight.files import FORMATS, read_file
from sidelight.pipeline import answer_search
from sidelight.search import MAX_CHARACTERS, MAX_MARKS, MAX_TEXT

TITLES = ["Otter", "Beaver"]
PAGE = {"engine": "bing", "page": 1, "private": True}


def search(ranks=(1, 2), **fields):
    results = [{"rank": rank, "title": title} for rank, title in zip(ranks, TITLES, strict=True)]
    return {"query": "river", "results": results} | fields


def by_library(search):
    return sidelight.cluster(search["results"], search["query"], **search.get("settings") or {}).to_dict()


def by_file(search):
    (read,) = read_file(json.dumps(search).encode(), "file", {}).searches
    return answer_search(read).to_dict()


@pytest.mark.parametrize(
    ("given", "ranks"),
    [
        (search([2.0, 1.0]), [2, 1]),
        (search(["7", "#3"]), [7, 3]),
        (search([1, 0]), [2, 1]),
        (search([None, "N/A"]), [1, 2]),
        (search([math.nan, 5.0]), [1, 5]),
        (search(query=None), [1, 2]),
        (search(id=None, settings=None), [1, 2]),
    ],
)
def test_what_one_accepts_all_accept(daemon, given, ranks):
    answer = daemon.ask("POST", "/v1/cluster", given)
    assert [result["rank"] for result in answer["results"]] == ranks
    assert answer == by_library(given) == by_file(given)
    joined = daemon.ask("POST", "/v1/pages", given | PAGE)["results"]
    assert [result["title"] for result in joined] == [
        title for _, title in sorted(zip(ranks, TITLES, strict=True))
    ]


def test_long_text_is_cut_alike(daemon):
    given = search(results=[{"snippet": "otter " * MAX_TEXT}])
    answer = daemon.ask("POST", "/v1/cluster", given)
    assert len(answer["results"][0]["snippet"]) == MAX_TEXT
    assert answer == by_library(given) == by_file(given)


# A file's reader makes do with some of these, and says so in its note.
WRONG_TYPES = [
    *((search([1.0, rank]), "rank") for rank in (1.5, -1, True, "first", [2], math.inf)),
    (search(query=5), "query"),
    (search(results=[{"rank": 1.0, "title": "Otter"}, 5]), "results[1]"),
]


@pytest.mark.parametrize(
    ("given", "named"),
    [
        *WRONG_TYPES,
        (search([1.0, 10**10]), "rank"),
        (search(results=None), "results"),
        (search(results=[{"title": None}]), "title"),
        (search(results=[{"snippet": "x" * MAX_TEXT}] * (MAX_CHARACTERS // MAX_TEXT + 1)), "characters"),
        (search(results=[{"snippet": "a" + "\u0301\u0316" * MAX_MARKS}]), "combining marks"),
        (search(settings={"depth": 1}), "depth"),
    ],
)
def test_what_one_refuses_all_refuse_and_name(daemon, given, named):
    for way in [by_library] if (given, named) in WRONG_TYPES else [by_library, by_file]:
        with pytest.raises(sidelight.InputError) as refusal:
            way(given)
        assert named in str(refusal.value)
    status, reply = daemon.request("POST", "/v1/cluster", given)
    assert status == 400 and named in reply["error"]


@pytest.mark.parametrize("format", FORMATS)
def test_an_exported_answer_can_be_exported_again(daemon, jaguar, format):
    answer = daemon.ask("POST", "/v1/cluster", {"query": "jaguar", "results": jaguar})
    exported = daemon.ask("POST", "/v1/export?format=json", answer)
    path = f"/v1/export?format={format}"
    assert daemon.ask("POST", path, exported) == daemon.ask("POST", path, answer)
    assert daemon.ask("POST", "/v1/cluster", exported)["clusters"] == answer["clusters"]


def test_so_can_the_command_lines_list_of_answers(daemon):
    searches = "\n".join(json.dumps(search(id=name)) for name in ("one", "two"))
    answers, markdown = (
        daemon.run("cluster", "-f", name, input=searches).stdout for name in ("json", "markdown")
    )
    assert daemon.ask("POST", "/v1/export?format=markdown", answers.encode()).decode() == markdown
