"""What a searcher expects of labels, sub-topics and names."""

import json
import re

import pytest

import sidelight
from sidelight.clusters.spelling import heading
from support.searches import ambiguous_results, own_words, result
from support.shared import shared


def first_label(change, query="mercury"):
    """That of the results on the planet, after a change to each."""
    results = ambiguous_results(0, 40)
    for index in range(0, 40, 4):
        results[index] = change(results[index], index // 4)
    return next(c.label for c in sidelight.cluster(results, query).clusters if c.members[0].index == 0)


def labels_of(titles, query):
    results = [
        result(titles[index % len(titles)], own_words(index), f"s{index}.example")
        for index in range(10 * len(titles))
    ]
    return sorted(cluster.label for cluster in sidelight.cluster(results, query).clusters)


def test_a_label_is_neither_one_site_s_words_nor_a_date(either_way):
    def change(entry, number):
        snippet = f"{entry['snippet']} Told by Stargazette {number} since March 2024."
        return (
            {**entry, "snippet": snippet, "url": "https://a.example/" if number < 8 else entry["url"]}
            if number < 8
            else entry
        )

    assert not re.search("stargazette|march|2024", first_label(change).lower())


def test_a_label_is_never_vague(either_way):
    label = first_label(lambda entry, _: {**entry, "title": "Mercury: latest, greatest, top 10"})
    assert not re.search("latest|greatest|top|10", label.lower())


def test_a_label_has_the_query_where_the_results_say_it_so(either_way):
    titles = ["Seattle hotels", "Seattle weather", "Museums in Seattle"]
    assert labels_of(titles, "seattle") == sorted(titles)


def test_a_label_never_holds_half_of_the_query_or_of_a_name(either_way):
    titles = ["USS Coral Sea", "Coral Sea | Great Barrier Reef"]
    assert labels_of(titles, "coral sea") == ["Great Barrier Reef", "USS Coral Sea"]


def test_two_vague_words_can_be_a_subject(words_alone):
    assert labels_of(["CRM: open source", "CRM: dental", "CRM: wedding"], "crm") == [
        "Dental",
        "Open source",
        "Wedding",
    ]


def test_the_name_of_a_few_members_does_not_stand_for_the_whole(either_way):
    def change(entry, number):
        return (
            {**entry, "snippet": f"{entry['snippet']} It was seen by Ottilie Brandvold."}
            if number < 2
            else entry
        )

    assert "Brandvold" not in first_label(change)


@pytest.mark.parametrize("shouting", [(0, 1), (4, 5), (8, 9)])
def test_a_label_is_spelt_as_most_results_spell_it(words_alone, shouting):
    def change(entry, number):
        return {**entry, "title": "HERMEAN" if number in shouting else "Hermean"}

    assert first_label(change) == "Hermean"


@pytest.mark.parametrize(
    ("text", "language", "shown"),
    [
        ("iğne", "tr", "İğne"),
        ("ışık", "tr", "Işık"),
        ("iPhone cases", "en", "iPhone cases"),
        ("setup.py", "en", "setup.py"),
    ],
)
def test_a_label_s_capital(text, language, shown):
    assert heading(text, language) == shown


@pytest.mark.parametrize("name", ["label-two-forms", "spelling-variant-of-query", "thousands-separator"])
def test_known_kinds_of_bad_label(either_way, name):
    search, expected = (
        json.loads(shared(f"cases/searches/{name}{end}.json").read_bytes()) for end in ("", ".expected")
    )
    clusters = sidelight.cluster(search["results"], search["query"]).clusters
    assert clusters
    assert not any(re.search(expected["no_label_matches"], cluster.label) for cluster in clusters)


def names_in(snippets, query):
    results = [result("Deals", f"{text} {own_words(n)}", f"s{n}.example") for n, text in enumerate(snippets)]
    return [(name.label, name.count) for name in sidelight.cluster(results, query).names]


def test_names_that_several_sites_mention_are_listed_with_counts():
    snippets = [
        "The group bought Harbour Lantern for an undisclosed sum last spring.",
        "After taking over Harbour Lantern, it went after Zentrika and smaller rivals.",
        "Analysts doubt that Harbour Lantern will ever turn a profit for its owner.",
        "Shoppers love Zentrika for kitchen scales, mostly sold through marketplaces.",
        "Rumours link the buyer with Quellwerk, though nothing has been signed.",
    ]
    assert names_in(snippets, "acquisitions") == [("Harbour Lantern", 3), ("Zentrika", 2)]


def test_a_model_that_many_results_name_comes_before_one_that_few_do():
    snippets = ["We tried the iPhone 16 for a while."] * 13 + ["We tried the iPhone 14 Pro for a while."] * 2
    assert names_in(snippets, "best phones")[0] == ("iPhone 16", 13)
