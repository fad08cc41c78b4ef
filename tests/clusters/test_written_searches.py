"""Label quality on searches written for the tests, so that it is guarded without the outside data."""

import re

import pytest

import sidelight
from support.labelled import written_search, written_searches
from support.searches import indexes

SEARCHES = written_searches()
each_search = pytest.mark.parametrize("search", SEARCHES, ids=lambda search: search["query"])


def truly_labelled(search, cluster):
    patterns = {index: search["subjects"][index] for index in indexes(cluster)}
    return {
        index for index, pattern in patterns.items() if pattern and re.search(pattern, cluster.label.lower())
    }


@each_search
def test_every_label_is_true_of_most_members_and_most_results_are_under_one(with_model, search):
    clusters = sidelight.cluster(search["results"], search["query"]).clusters
    for cluster in clusters:
        assert len(truly_labelled(search, cluster)) >= 0.75 * len(cluster.members), cluster.label
    under_true_labels = set().union(*(truly_labelled(search, cluster) for cluster in clusters))
    assert len(under_true_labels) >= 0.8 * len(search["results"])


def test_words_alone_put_half_of_the_results_under_a_true_label(words_alone):
    counts = [
        len(truly_labelled(search, cluster))
        for search in SEARCHES
        for cluster in sidelight.cluster(search["results"], search["query"]).clusters
    ]
    assert sum(counts) >= sum(len(search["results"]) for search in SEARCHES) / 2


def test_a_topic_names_a_group_whose_pages_never_say_it(with_model):
    results = written_search("ibuprofen")["results"]
    unsaid = [{key: re.sub("(?i)side.effects?", "", text) for key, text in r.items()} for r in results]
    (group,) = [
        cluster for cluster in sidelight.cluster(unsaid, "ibuprofen").clusters if 0 in indexes(cluster)
    ]
    assert (group.label, indexes(group)) == ("Side effects", [0, 5, 12, 17, 21])
    assert group.concepts[0].terms == [group.label] and len(group.concepts[0].extent) > 1


def test_ten_results_get_groups_when_they_are_good(with_model):
    search = written_search("ibuprofen")
    clusters = sidelight.cluster(search["results"][:10], "ibuprofen").clusters
    assert sum(truly_labelled(search, cluster) == set(indexes(cluster)) for cluster in clusters) >= 3


def test_spam_and_strays_are_no_finds(either_way):
    search = written_search("ibuprofen")
    answer = sidelight.cluster(search["results"], "ibuprofen")
    assert answer.finds
    assert all(search["subjects"][find.index] for find in answer.finds + answer.spare_finds)
