"""What a searcher expects of the groups."""

import random
from statistics import median

import pytest

import sidelight
from support.labelled import written_searches
from support.searches import SAMPLE, SOURDOUGH, VOCABULARIES, ambiguous_results, indexes, own_words, result


@pytest.mark.parametrize(("seed", "count"), [(0, 32), (1, 60), (2, 100), (3, 1000)])
def test_an_ambiguous_query_splits_by_meaning(either_way, seed, count):
    answer = sidelight.cluster(ambiguous_results(seed, count), "mercury")
    assert answer.meanings
    assert sorted(sorted({index % 4 for index in indexes(c)}) for c in answer.clusters) == [
        [0],
        [1],
        [2],
        [3],
    ]
    assert len(answer.other) <= count // 10


def test_a_single_subject_splits_by_aspect_and_general_results_are_left_out(words_alone):
    chance = random.Random(0)
    aspects = [
        "camera zoom portrait lens",
        "battery charging endurance hours",
        "budget cheap bargain discount",
    ]
    results = []
    for index in range(48):
        own = chance.sample(aspects[index % 4].split(), 3) if index % 4 < 3 else ["", "", ""]
        snippet = f"Handset. {own[1]}, {own[2]}, {own_words(index)}"
        results.append(result(f"Phones: {own[0]}", snippet, f"s{index}.example"))
    answer = sidelight.cluster(results, "best smartphones")
    assert not answer.meanings
    assert sorted(map(indexes, answer.clusters)) == [list(range(first, 48, 4)) for first in range(3)]
    assert answer.other == list(range(3, 48, 4))


@pytest.mark.parametrize("count", [48, 800])
def test_a_large_meaning_stays_whole_and_opens_into_aspects(words_alone, count):
    aspects = ["horoscope", "transit", "magnetosphere", "basalt"]
    planet = [
        result(f"Mercury {aspects[n % 4]}", f"A planet in a solar orbit. {own_words(n, 3)}", f"p{n}.example")
        for n in range(count)
    ]
    answer = sidelight.cluster(planet + ambiguous_results(1, 2 * count)[2::4], "mercury")
    assert len(answer.clusters) == 2
    assert indexes(answer.clusters[0]) == list(range(count))
    assert sorted(map(indexes, answer.clusters[0].aspects)) == [
        list(range(first, count, 4)) for first in range(4)
    ]


def test_a_result_on_two_subjects_is_in_both_with_a_lower_degree(words_alone):
    results = ambiguous_results(0, 60)
    for index, entry in enumerate(results):
        entry["title"] = f"Mercury {VOCABULARIES[index % 4].split()[0]}"
    both = result("Mercury", "Planet, crater, spacecraft and telescope. Outboard and boat.", "both.example")
    answer = sidelight.cluster([*results, both], "mercury")
    homes = [cluster for cluster in answer.clusters if 60 in indexes(cluster)]
    assert sorted(indexes(cluster)[0] for cluster in homes) == [0, 2]
    assert any(c.members[-1].degree < median(member.degree for member in c.members) for c in homes)
    for cluster in homes:
        assert {term.lower() for term in cluster.members[-1].terms} < set(
            VOCABULARIES[indexes(cluster)[0]].split()
        )


def test_the_model_brings_in_a_result_that_uses_other_words_at_a_lower_degree(with_model):
    other_words = result("Jaguar", "This automobile accelerates briskly on motorways.", "auto.example")

    def homes():
        clusters = sidelight.cluster([*SAMPLE["results"], other_words], "jaguar").clusters
        return [cluster for cluster in clusters if len(SAMPLE["results"]) in indexes(cluster)]

    (home,) = homes()
    assert "car" in home.label
    assert home.members[-1].degree < sorted(member.degree for member in home.members)[len(home.members) // 2]


def test_a_lone_meaning_is_under_also_means(either_way):
    lone = result("Mercury Prize | Shortlist", "Twelve nominees were announced.", "prize.example")
    answer = sidelight.cluster([*ambiguous_results(0, 40, meanings=3), lone], "mercury")
    assert ("Mercury Prize", [40]) in [(meaning.label, meaning.indexes) for meaning in answer.also_means]


def test_a_first_page_shows_its_meanings(either_way):
    answer = sidelight.cluster(SAMPLE["results"][:10], "jaguar")
    assert answer.meanings and len(answer.clusters) == 2


def test_a_page_of_results_that_all_say_the_same_has_no_groups(either_way):
    results = [
        result("Mercury, the planet", f"The smallest planet orbits the sun. {own_words(n)}", f"s{n}.example")
        for n in range(10)
    ]
    assert sidelight.cluster(results, "mercury").clusters == []


def test_more_never_gives_fewer_groups(either_way):
    searches = [*written_searches(), SAMPLE, SOURDOUGH, {**SOURDOUGH, "results": SOURDOUGH["results"][:20]}]
    counts = [
        [len(sidelight.cluster(s["results"], s["query"], granularity=g).clusters) for g in range(-2, 3)]
        for s in searches
    ]
    assert all(each == sorted(each) for each in counts)
    assert any(each[0] < each[2] < each[4] for each in counts)


def test_a_mirror_is_folded_under_the_best_ranked_and_counts_once():
    results = ambiguous_results(0, 40)
    mirrors = [{**results[5], "url": f"https://mirror{number}.example/"} for number in range(3)]
    plain, folded = sidelight.cluster(results, "mercury"), sidelight.cluster(results + mirrors, "mercury")
    assert [entry.repeat_of for entry in folded.results] == [None] * 40 + [5] * 3
    assert [(c.label, c.concepts) for c in folded.clusters] == [(c.label, c.concepts) for c in plain.clusters]


def test_the_answer_names_the_model_only_where_it_was_used(with_model, monkeypatch):
    assert sidelight.cluster(SAMPLE["results"], "jaguar").model == "all-MiniLM-L6-v2"
    assert sidelight.cluster([{"title": "Paka analala juu ya kochi na mbwa hana kitu lakini"}]).model is None
    monkeypatch.setenv("SIDELIGHT_MODEL", "none")
    assert sidelight.cluster(SAMPLE["results"], "jaguar").model is None
