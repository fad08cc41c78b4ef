"""The worked example of Chen et al. (2016), and their method from text to clusters."""

import json
import math
from itertools import combinations

import pytest

import sidelight
from sidelight.chen import chen_clusters
from sidelight.chen.keywords import top_keywords
from sidelight.chen.levels import concept_vectors, level_for
from sidelight.folders import PACKAGE

METHODS = ["uhac", "hac-single", "hac-average", "hac-complete", "k-means"]
SAMPLE = json.loads((PACKAGE / "server/workbench/sample.json").read_bytes())

TABLE_1 = [
    "Taipei, food, hostel, family, paradise",
    "Taipei, food, hostel, Taiwan, local dishes",
    "food, Taiwan, local dishes, hot pot",
    "hostel, Japan, internet, YouTube",
    "Internet, YouTube, android, mobile",
    "Internet, android, mobile, APP",
    "mobile, iPhone, unboxing, camera",
    "iPhone, unboxing, design",
    "mobile, camera, design, pixel, color",
    "mobile, unboxing, color",
]
TABLE_2 = [
    [0, 0, 0, 0, 0, 0, 1, 1, 0, 1],
    [0, 0, 0, 0, 0, 0, 0, 1, 1, 0],
    [0, 0, 0, 0, 1, 1, 1, 0, 1, 1],
    [0, 0, 0, 1, 1, 1, 0, 0, 0, 0],
    [1, 1, 0, 1, 0, 0, 0, 0, 0, 0],
    [1, 1, 1, 0, 0, 0, 0, 0, 0, 0],
]


def stems_of(texts):
    return [text.lower().split(", ") if text else [] for text in texts]


def clusters_of(texts, **settings):
    stems = stems_of(texts)
    return chen_clusters(stems, {stem: stem.title() for own in stems for stem in own}, **settings)


def vector(cluster):
    return [int(document in {member.index for member in cluster.members}) for document in range(10)]


def test_table_1_gives_table_2():
    matrix = concept_vectors(level_for(top_keywords(stems_of(TABLE_1)).context, 6), len(TABLE_1))
    assert sorted(matrix.toarray().tolist()) == sorted(TABLE_2)


@pytest.mark.parametrize("method", METHODS)
def test_six_clusters_are_the_six_concepts(method):
    found = {cluster.label.lower(): vector(cluster) for cluster in clusters_of(TABLE_1, method=method, k=6)}
    assert found == dict(
        zip(["unboxing", "design", "mobile", "internet", "hostel", "food"], TABLE_2, strict=True)
    )


def test_uhac_first_joins_fc5_and_fc6_which_are_closer_than_the_pair_in_the_text():
    assert min(combinations(range(6), 2), key=lambda pair: math.dist(*(TABLE_2[i] for i in pair))) == (4, 5)
    union = [1, 1, 1, 1, 0, 0, 0, 0, 0, 0]
    assert sorted(map(vector, clusters_of(TABLE_1, method="uhac", k=5))) == sorted([*TABLE_2[:4], union])


def test_seven_clusters_come_from_the_second_level():
    clusters = clusters_of(TABLE_1, method="uhac", k=7)
    assert len(clusters) == 7
    assert all(len(concept.terms) >= 2 for cluster in clusters for concept in cluster.concepts)


def test_keywords_are_the_top_twenty_by_tf_idf():
    rare = [f"rare {number}" for number in range(20)]
    document = ["tiger", *rare, "zebra", "zebra", "zebra", "planet"]
    first, *_ = top_keywords([document, ["zebra", "tiger", "planet"], ["violin", "planet"]]).of
    assert first == pytest.approx({"zebra": 3 * math.log(3 / 2), **dict.fromkeys(rare[:19], math.log(3))})


def test_a_members_degree_is_the_share_of_its_weight_in_the_shared_words():
    (cats, _) = clusters_of(["cat, violin", "cat", "engine", "engine"], method="uhac", k=2)
    share = math.log(2) / (math.log(2) + math.log(4))
    assert [(m.index, m.terms) for m in cats.members] == [(0, ["Cat"]), (1, ["Cat"])]
    assert [m.degree for m in cats.members] == pytest.approx([share, 1], abs=0.001)


@pytest.mark.parametrize("texts", [[], ["cat"], ["cat", "engine", ""], ["big, cat", "big, cat"], ["", ""]])
def test_no_clusters_where_no_keyword_joins_some_results(texts):
    assert clusters_of(texts, method="uhac") == []


@pytest.mark.parametrize("method", METHODS)
def test_an_answer_is_whole_and_does_not_depend_on_the_order_of_the_results(method):
    def by_rank(answer):
        return [(c.label, sorted(answer.results[m.index].rank for m in c.members)) for c in answer.clusters]

    answer = sidelight.cluster(SAMPLE["results"], SAMPLE["query"], method=method)
    assert len({cluster.label for cluster in answer.clusters}) == len(answer.clusters) == 5
    for cluster in answer.clusters:
        assert {m.index for m in cluster.members} == {
            i for concept in cluster.concepts for i in concept.extent
        }
        assert all(0 < member.degree <= 1 and member.terms for member in cluster.members)
        assert "jaguar" not in cluster.label.lower()
    assert by_rank(sidelight.cluster(SAMPLE["results"][::-1], SAMPLE["query"], method=method)) == by_rank(
        answer
    )


def test_granularity_moves_the_k_that_is_chosen():
    answers = (sidelight.cluster(SAMPLE["results"], method="uhac", granularity=step) for step in (-2, 0, 2))
    assert [len(answer.clusters) for answer in answers] == [3, 5, 11]


def test_more_results_than_these_methods_take_are_refused():
    with pytest.raises(sidelight.InputError, match="11,001 results; the limit for `uhac` is 11,000"):
        sidelight.cluster([{"title": "cat"}] * 11_001, method="uhac")
