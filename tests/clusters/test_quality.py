"""Scores on the labelled sets stay clear of the peers', with the model and without."""

import pytest

import sidelight
from sidelight.evaluation import Truth, mean_scores, score
from support.shared import shared_searches

# The adjusted Rand index of the better of Carrot2's algorithms, and of BERTopic.
CARROT2 = {
    "web": 0.109,
    "web-more": 0.180,
    "everyday": 0.174,
    "ambient": 0.420,
    "ambient-30": 0.404,
    "semeval": 0.247,
    "odp-tr": 0.153,
}
BERTOPIC = {"web": 0.171, "web-more": 0.256, "ambient": 0.561}


def scores_of(name):
    answers = {
        s["id"]: sidelight.cluster(s["results"], s["query"]) for s in shared_searches(f"labelled/{name}")
    }
    return mean_scores(
        score(answers[gold["id"]], Truth([set(keys) for keys in gold["labels"]], gold["subtopics"]))
        for gold in shared_searches(f"labelled/{name}.gold")
    )


@pytest.mark.parametrize("name", CARROT2)
def test_words_alone_beat_carrot2(words_alone, name):
    scores = scores_of(name)
    assert scores["ari"] > CARROT2[name]
    assert scores["overlap"] <= 1.5


@pytest.mark.parametrize("name", BERTOPIC)
def test_the_model_beats_bertopic(with_model, name):
    assert scores_of(name)["ari"] > BERTOPIC[name] + 0.05
