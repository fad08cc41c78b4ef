"""What a searcher expects of the finds."""

import pytest

import sidelight
from support.searches import SAMPLE, indexes, result
from support.shared import shared_searches

RESULTS = SAMPLE["results"]


def test_each_meaning_that_the_first_page_lacks_gets_a_find_that_names_it(either_way):
    answer = sidelight.cluster(RESULTS, "jaguar")
    missing = [cluster for cluster in answer.clusters if min(indexes(cluster)) >= 10]
    assert len(missing) >= 2
    for cluster in missing:
        (find,) = [find for find in answer.finds if find.index in indexes(cluster)]
        assert (find.like, find.label) == (None, cluster.label)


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
        {"url": "https://shop.games.example/products/jaguar"},
        {"title": "Atari consoles"},
        {"snippet": "Die Konsole von Atari wurde nur kurz gebaut, und es gibt für sie nicht viele Spiele."},
    ],
    ids=["a shop", "a title on something else", "another language"],
)
def test_of_two_pages_on_a_subject_the_one_with_more_to_say_is_found(with_model, worse):
    (found,) = [f.index for f in sidelight.cluster(RESULTS, "jaguar").finds if "Atari" in f.label]
    results = list(RESULTS)
    results[found] = {**RESULTS[found], **worse}
    (instead,) = [f.index for f in sidelight.cluster(results, "jaguar").finds if "Atari" in f.label]
    assert instead != found


@pytest.mark.parametrize("write", [str, str.upper])
def test_a_find_can_have_a_subject_that_no_other_result_has(with_model, write):
    page = result(
        write("Why the jaguar is at risk from gold mining"),
        "Gold mining poisons the rivers of the rainforest where the big cat hunts, and the jaguar takes in "
        "the mercury with every fish and caiman that it eats.",
        "forum.rivers.example",
    )
    answer = sidelight.cluster([*RESULTS[:10], page, *RESULTS[10:]], "jaguar")
    assert [find.label for find in answer.finds if find.index == 10] == ["Gold mining"]


def test_rare_meanings_show_where_one_meaning_fills_a_long_list(with_model):
    search = next(s for s in shared_searches("lists/english") if s["query"] == "apache")
    answer = sidelight.cluster(search["results"], "apache")
    for word in ("helicopter", "tribe"):
        having = {n for n, r in enumerate(answer.results) if word in f"{r.title} {r.snippet}".lower()}
        homes = [c for c in answer.clusters if len(having & set(indexes(c))) > len(having) / 2]
        assert homes and len(homes[0].members) < 100, word
    assert all(cluster.aspects for cluster in answer.clusters if len(cluster.members) >= 200)
