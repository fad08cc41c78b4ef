"""Scores on the labelled sets stay clear of the peers', with the model and without."""

import runpy
from collections import Counter
from statistics import mean

import pytest

import sidelight
from support.shared import shared, shared_searches

# The adjusted Rand index of the better of Carrot2's algorithms, and of BERTopic.
CARROT2 = {
    "web": 0.109,
    "everyday": 0.174,
    "ambient": 0.420,
    "ambient-30": 0.404,
    "semeval": 0.247,
    "odp-tr": 0.153,
}
BERTOPIC = {"web": 0.171, "everyday": 0.251, "ambient": 0.561}


def scores_of(searches, golds):
    answers = [{**sidelight.cluster(s["results"], s["query"]).to_dict(), "id": s["id"]} for s in searches]
    return runpy.run_path(shared("score.py"))["score"](searches, golds, answers)


def labelled(name):
    return shared_searches(f"labelled/{name}"), shared_searches(f"labelled/{name}.gold")


@pytest.mark.parametrize("name", CARROT2)
def test_words_alone_beat_carrot2(words_alone, name):
    scores = scores_of(*labelled(name))
    assert scores["ari"] > CARROT2[name] + 0.03
    assert scores["overlap"] <= 1.5


@pytest.mark.parametrize("name", BERTOPIC)
def test_the_model_beats_bertopic_and_its_finds_reach_what_the_top_ten_lack(with_model, name):
    scores = scores_of(*labelled(name))
    assert scores["ari"] > BERTOPIC[name] + 0.05
    assert scores["reach"] > {"web": 0.37, "everyday": 0.46, "ambient": 0.31}[name]  # Of ranks 11 to 15.


def test_most_first_pages_that_hold_two_meanings_get_groups(with_model):
    grouped = []
    for name in ("ambient", "semeval"):
        for search, gold in zip(*labelled(name), strict=True):
            sizes = Counter(min(keys) for keys in gold["labels"][:10] if keys)
            if sum(size > 1 for size in sizes.values()) > 1:
                grouped.append(bool(sidelight.cluster(search["results"][:10], search["query"]).clusters))
    assert mean(grouped) >= 0.6
