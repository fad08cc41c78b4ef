"""What holds for every answer, whatever the search."""

import random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import sidelight
from support.searches import SAMPLE, VOCABULARIES, ambiguous_results
from support.shared import shared_searches

WORDS = [
    *" ".join(VOCABULARIES[:2]).split(),
    "Mercury",
    "the",
    "of",
    "2024",
    "7",
    "-",
    "Venus",
    "寿司",
    "C++",
]
texts = st.lists(st.sampled_from(WORDS), max_size=12).map(" ".join) | st.text(max_size=12)
urls = st.sampled_from(
    ["https://a.example/orbit", "https://www.a.example/", "https://b.example/x", "nonsense"]
)
results = st.fixed_dictionaries({"title": texts}, optional={"snippet": texts, "url": urls})


def check(answer):
    everything = set(range(len(answer.results)))
    parts = [part for cluster in answer.clusters for part in (cluster, *cluster.aspects)]
    members = {member.index for cluster in answer.clusters for member in cluster.members}
    assert sorted([*members, *answer.other]) == sorted(everything)
    assert len(answer.clusters) != 1
    assert len({part.label.lower() for part in parts}) == len({part.id for part in parts}) == len(parts)
    for part in parts:
        indexes = [member.index for member in part.members]
        assert len(indexes) == len(set(indexes)) > 1
        assert all(0 < member.degree <= 1 for member in part.members)
        assert part.concepts[0].label == part.label
        assert "," not in part.label.replace(",0", "") and not part.label.replace(" ", "").isdigit()
        assert all(concept.terms and set(concept.extent) <= set(indexes) for concept in part.concepts)
        assert set(part.label.lower().split()) - set(answer.query.lower().split())
        assert {member.index for aspect in part.aspects for member in aspect.members} <= set(indexes)
        for index, result in enumerate(answer.results):
            assert result.repeat_of is None or (index in indexes) == (result.repeat_of in indexes)
    finds = answer.finds + answer.spare_finds
    assert len({find.index for find in finds}) == len(finds) and len(answer.finds) == min(len(finds), 5)
    for name in answer.names:
        assert len(name.label) > 1
        assert name.count == sum(answer.results[index].repeat_of is None for index in name.indexes) > 1
    assert answer.names == sorted(answer.names, key=lambda name: -name.count)
    for find in finds:
        assert answer.results[find.index].rank > 10 and answer.results[find.index].repeat_of is None
        assert find.like is not None or find.terms == [find.label]
        assert find.like is None or answer.results[find.like].rank <= 10
    assert all(set(meaning.indexes) <= set(answer.other) for meaning in answer.also_means)


@settings(max_examples=100, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(results, max_size=8) | st.lists(results, min_size=20, max_size=50), texts, st.integers(-2, 2))
def test_any_search_gets_a_whole_answer(either_way, results, query, granularity):
    check(sidelight.cluster(results, query, granularity=granularity))


@pytest.mark.parametrize("name", ["lists/english", "lists/recent", "lists/other-languages"])
def test_real_searches_get_whole_answers_with_clusters(name):
    for search in shared_searches(name):
        answer = sidelight.cluster(search["results"], search["query"])
        check(answer)
        assert answer.exact and 2 <= len(answer.clusters) <= 10, search["query"]


def test_every_result_of_a_subtopic_has_its_phrase():
    answer = sidelight.cluster(SAMPLE["results"], "jaguar")
    subtopics = [concept for cluster in answer.clusters for concept in cluster.concepts[1:]]
    assert len(subtopics) > 3
    for concept in subtopics:
        for result in map(answer.results.__getitem__, concept.extent):
            assert all(
                word[:4] in f"{result.title} {result.snippet}".lower()
                for word in concept.label.lower().split()
            )


def test_without_valid_concepts_there_are_no_clusters():
    assert sidelight.cluster(SAMPLE["results"], "jaguar", delta=1000).clusters == []


@pytest.mark.parametrize("seed", range(3))
def test_the_order_of_ranked_results_changes_nothing(seed):
    ranked = [{**result, "rank": rank} for rank, result in enumerate(SAMPLE["results"], 1)]
    shuffled = random.Random(seed).sample(ranked, len(ranked))

    def by_rank(answer):
        rank = [result.rank for result in answer.results]
        return (
            [
                (c.id, c.label, [(rank[m.index], m.degree, m.terms) for m in c.members])
                for c in answer.clusters
            ],
            [sorted(rank[i] for i in concept.extent) for c in answer.clusters for concept in c.concepts],
            [(rank[find.index], find.like is not None and rank[find.like]) for find in answer.finds],
            [(m.label, [rank[i] for i in m.indexes]) for m in answer.names + answer.also_means],
            sorted((r.rank, rank[r.repeat_of]) for r in answer.results if r.repeat_of is not None),
        )

    answer = sidelight.cluster(shuffled, "jaguar")
    check(answer)
    assert [result.title for result in answer.results] == [result["title"] for result in shuffled]
    assert by_rank(answer) == by_rank(sidelight.cluster(ranked, "jaguar"))


@pytest.mark.parametrize(
    "results",
    [
        [],
        [{"title": "Only one"}],
        [{"title": ""}] * 30,
        [{"snippet": word} for word in ["harbour", "algebra", "violin", "cheddar", "mortgage"]],
    ],
    ids=["none", "one", "blank", "nothing shared"],
)
def test_a_search_without_structure_gets_an_ordinary_answer(results):
    answer = sidelight.cluster(results, "mercury").to_dict()
    assert (answer["clusters"], answer["finds"], answer["other"]) == ([], [], list(range(len(results))))


@pytest.mark.parametrize(
    ("results", "options", "named"),
    [
        ([5], {}, r"results\[0\]"),
        ([{"url": "https://a.example"}], {}, "`title` or a `snippet`"),
        ([{"title": "a", "rank": -1}], {}, "rank"),
        (ambiguous_results(0, 1), {"delta": float("nan")}, "delta"),
        (ambiguous_results(0, 1), {"colour": 1}, "colour"),
        ([], {"method": "\ud800"}, "half of a character"),
        ([{"title": "a"}] * 20_001, {}, "20000"),
    ],
)
def test_bad_input_names_the_field(results, options, named):
    with pytest.raises(sidelight.InputError, match=named):
        sidelight.cluster(results, **options)
