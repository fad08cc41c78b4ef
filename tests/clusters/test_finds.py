"""What a searcher expects of the finds."""

import re

import pytest

import sidelight
from support.searches import SAMPLE, SOURDOUGH, indexes, result
from support.shared import shared_searches

RESULTS = SAMPLE["results"]


def test_a_meaning_that_the_first_page_lacks_gets_a_find_that_names_it(with_model):
    answer = sidelight.cluster(RESULTS, "jaguar")
    (missing,) = [cluster for cluster in answer.clusters if "Atari" in cluster.label]
    assert min(indexes(missing)) >= 10
    assert (answer.finds[0].like, answer.finds[0].label) == (None, missing.label)


@pytest.mark.parametrize("search", [SAMPLE, SOURDOUGH], ids=lambda search: search["query"])
def test_not_in_the_top_ten_is_true(with_model, search):
    answer = sidelight.cluster(search["results"], search["query"])
    missing = [find for find in answer.finds + answer.spare_finds if find.like is None]
    assert missing
    for find in missing:
        words = set(find.label.lower().split()) - set(search["query"].split())
        for top in answer.results[:10]:
            assert not all(word in f"{top.title} {top.snippet}".lower() for word in words)


def test_a_find_that_adds_to_a_top_result_says_which(with_model):
    answer = sidelight.cluster(RESULTS, "jaguar")
    adding = [find for find in answer.finds if find.like is not None]
    assert adding
    for find in adding:
        assert any({find.index, find.like} <= set(indexes(cluster)) for cluster in answer.clusters)
        own = f"{RESULTS[find.index]['title']} {RESULTS[find.index]['snippet']} {RESULTS[find.index]['url']}"
        assert find.terms and all(word in own for word in find.terms + find.adds)


def test_retellings_of_the_first_page_are_no_finds(either_way):
    retold = [
        result(
            entry["title"],
            f"Reportedly, {entry['snippet'][: len(entry['snippet']) // 2]}",
            f"wire{n}.example",
        )
        for n, entry in enumerate(RESULTS[:10])
    ]
    assert sidelight.cluster(RESULTS[:10] + retold, "jaguar").finds == []


@pytest.mark.parametrize(
    "worse",
    [
        {"url": "https://wkxp.tiles-parma.it/7fq2/atari-jaguar.html"},
        {"snippet": "jaguar atari jaguar console jaguar cheap jaguar games jaguar download jaguar"},
        {"snippet": "Die Konsole von Atari wurde nur kurz gebaut, und es gibt für sie nicht viele Spiele."},
    ],
    ids=["a hijacked site", "keyword stuffing", "another language"],
)
def test_a_worse_page_loses_its_place(with_model, worse):
    first = sidelight.cluster(RESULTS, "jaguar").finds[0].index
    results = list(RESULTS)
    results[first] = {**RESULTS[first], **worse}
    assert first not in [find.index for find in sidelight.cluster(results, "jaguar").finds]


def test_pages_of_public_bodies_are_worth_more(with_model):
    def worthy(results):
        answer = sidelight.cluster(results, "jaguar")
        return {find.index for find in answer.finds + answer.spare_finds}

    public = [{**r, "url": re.sub("//[^/]+", f"//office{n}.gov", r["url"])} for n, r in enumerate(RESULTS)]
    assert worthy(RESULTS) < worthy(RESULTS[:10] + public[10:])


def test_a_topic_gives_the_subject_of_a_page_that_is_alone_on_it(with_model):
    page = result(
        "What the jaguar meant in ancient myths",
        "In their mythology the jaguar was a god of the underworld, and legends tell how it carried the sun.",
        "museum.example.org",
    )
    answer = sidelight.cluster([*RESULTS[:10], page, *RESULTS[10:]], "jaguar")
    (find,) = [find for find in answer.finds if find.index == 10]
    assert find.label in {"Mythology", "Myths and legends"} and find.like is None


def test_rare_meanings_show_where_one_meaning_fills_a_long_list(with_model):
    search = next(s for s in shared_searches("lists/english") if s["query"] == "apache")
    answer = sidelight.cluster(search["results"], "apache")
    for word in ("helicopter", "tribe"):
        having = {n for n, r in enumerate(answer.results) if word in f"{r.title} {r.snippet}".lower()}
        homes = [c for c in answer.clusters if len(having & set(indexes(c))) > len(having) / 2]
        assert homes and len(homes[0].members) < 100, word
    assert all(cluster.aspects for cluster in answer.clusters if len(cluster.members) >= 200)


def test_without_the_first_page_there_are_no_finds(either_way):
    later = [{**entry, "rank": rank} for rank, entry in enumerate(RESULTS, 21)]
    answer = sidelight.cluster(later, "jaguar")
    assert answer.clusters and not answer.finds


def test_a_list_without_a_query_has_finds_and_no_meanings(with_model):
    answer = sidelight.cluster(RESULTS)
    assert answer.finds and not answer.meanings
