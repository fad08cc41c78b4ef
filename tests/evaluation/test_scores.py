"""The project's scorer on answers worked out by hand, and beside the scorer that comes with the data."""

import json
import random
import runpy

import pytest
from click.testing import CliRunner

from sidelight.answer import Answer, Cluster, Find, Member, ShownResult
from sidelight.cli import main
from sidelight.evaluation import MEASURES, Truth, mean_scores, score
from sidelight.evaluation.groups import adjusted_rand_index
from support.shared import shared, shared_searches


def answer_of(titles, clusters, finds=(), kinds=None):
    """`clusters` gives, by label, each member's degree."""
    results = [
        ShownResult(
            rank=rank,
            title=title,
            snippet="",
            url=None,
            link=None,
            site=None,
            date=None,
            summary="",
            repeat_of=None,
        )
        for rank, title in enumerate(titles, 1)
    ]
    for result, kind in zip(results, kinds or [], strict=False):
        result.kind = kind
    return Answer(
        id="a",
        query="jaguar",
        language="en",
        exact=True,
        clusters=[
            Cluster(label, label, [Member(index, degree, []) for index, degree in members.items()], [])
            for label, members in clusters.items()
        ],
        other=[],
        finds=[Find(index=index, like=None, terms=[], adds=[]) for index in finds],
        results=results,
    )


def test_the_adjusted_rand_index():
    assert adjusted_rand_index("aabb", "yyxx") == 1
    assert adjusted_rand_index("aabb", "xyxy") == -0.5
    assert adjusted_rand_index("aabb", "xxyz") == pytest.approx(4 / 7)


def test_groups_are_judged_by_each_results_home():
    truth = Truth([{"cats"}, {"cats"}, {"cars"}, {"cars"}, set()])
    right = score(answer_of("abcde", {"Cats": {0: 1, 1: 1, 2: 0.5}, "Used cars": {2: 1, 3: 1}}), truth)
    assert [right[name] for name in ("ari", "named", "largest", "covered", "overlap")] == [
        1,
        1,
        0.6,
        0.8,
        1.25,
    ]
    assert score(answer_of("abcde", {"Cars": {0: 1, 1: 1}, "Cats": {2: 1, 3: 1}}), truth)["named"] == -1
    assert score(answer_of("abcde", {"Cats": dict.fromkeys(range(5), 1)}), truth)["named"] == 0


def test_finds_must_be_buried_new_and_on_a_topic():
    titles = ["spotted coat"] * 10 + ["electric guitar", "spotted coats", "casino bonus", "fighter plane"]
    topics = [{"cat"}] * 10 + [{"guitar"}, {"cat"}, set(), {"plane"}]
    truth = Truth(topics, wanted=[10, 13], junk=[12], kinds=["news", "shop", *[None] * 12])
    scores = score(answer_of(titles, {}, finds=[10, 11, 12, 0], kinds=["news"]), truth)
    expected = {"finds": 1 / 4, "reach": 1 / 2, "wanted": 1 / 2, "junk": 1 / 4, "kind_p": 1, "kind_r": 1 / 2}
    assert {name: scores[name] for name in expected} == expected


def test_a_mean_is_over_the_searches_that_a_measure_applies_to():
    one_topic = score(answer_of("ab", {}), Truth([{"cat"}, {"cat"}]))
    two_topics = score(answer_of("ab", {}), Truth([{"cat"}, {"car"}]))
    means = mean_scores([one_topic, two_topics])
    assert (means["ari"], means["finds"]) == (1, None)


def outside_scores(searches, golds, answers):
    return runpy.run_path(str(shared("score.py")))["score"](searches, golds, answers)


@pytest.mark.parametrize("seed", range(20))
def test_it_agrees_with_the_outside_scorer_on_random_answers(seed):
    chance = random.Random(seed)
    words = [
        "İzmir",
        "spotted",
        "spots",
        "engine",
        "engines",
        "the",
        "v8",
        "guitar",
        "jaguar",
        "plane",
        "zoo",
    ]

    def text():
        return " ".join(chance.choices(words, k=chance.randint(1, 6)))

    titles, kinds = [text() for _ in range(20)], chance.choices(["news", "shop", None], k=40)
    clusters = {
        text(): {i: chance.choice([0, 0.5, 1]) for i in chance.sample(range(20), 6)} for _ in range(seed % 5)
    }
    answer = answer_of(titles, clusters, chance.choices(range(7, 20), k=seed % 7), kinds[:20])
    labels = [chance.sample("abc" if index < 10 else "abcdefg", chance.randint(0, 2)) for index in range(20)]
    known = {"wanted": chance.sample(range(10, 20), seed % 8), "junk": [11, 12], "kinds": kinds[20:]}
    descriptions = {topic: text() for topic in "abcdefg"}
    ours = score(answer, Truth(list(map(set, labels)), descriptions, **known))
    gold = {"id": "a", "labels": labels, "subtopics": descriptions, **known}
    theirs = outside_scores([answer.to_dict()], [gold], [answer.to_dict()])
    assert [ours[name] or 0 for name in MEASURES] == pytest.approx(
        [theirs[name] for name in MEASURES], abs=6e-4
    )


def test_the_command_agrees_with_the_outside_scorer_on_real_searches(tmp_path):
    searches, golds = (shared_searches(f"labelled/web-more{end}")[:2] for end in ("", ".gold"))
    files = [tmp_path / "searches.jsonl", tmp_path / "labels.jsonl"]
    for file, lines in zip(files, (searches, golds), strict=True):
        file.write_text("\n".join(map(json.dumps, lines)))

    def run(*arguments):
        return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False).stdout

    theirs = outside_scores(searches, golds, json.loads(run("cluster", files[0], "-f", "json")))
    ours = json.loads(run("evaluate", *files, "-f", "json"))["mean"]
    assert {name: ours[name] or 0 for name in theirs} == pytest.approx(theirs, abs=6e-4)
    heading, *_, means = (line.split() for line in run("evaluate", *files, "--all").splitlines())
    assert dict(zip(heading, means, strict=True))["named"] == f"{ours['named']:.3f}"
