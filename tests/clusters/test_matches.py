"""`want` and `like`: what they list, and what they leave alone."""

import random
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sidelight
from sidelight import model, pipeline
from sidelight.search import Search, checked
from support.labelled import written_search
from support.searches import SAMPLE, ambiguous_results

SEARCH = written_search("ibuprofen")
RESULTS = SEARCH["results"]


def matched(results=RESULTS, query="ibuprofen", **asked):
    return [match.index for match in sidelight.cluster(results, query, **asked).matches]


def on(subject):
    return {index for index, pattern in enumerate(SEARCH["subjects"]) if subject in (pattern or "")}


def having(text):
    return {index for index, result in enumerate(RESULTS) if text in " ".join(result.values()).lower()}


@pytest.mark.parametrize(
    ("want", "subject"), [("labrador", "dog"), ("unborn child", "pregnan"), ("how many pills", "dos(")]
)
def test_want_finds_by_meaning_what_no_result_says(with_model, want, subject):
    assert not having(want)
    assert matched(want=want)[0] in on(subject)


def test_want_lists_only_what_fits(either_way):
    assert set(matched(want="dogs")) == on("dog")
    assert matched(want="medieval castles") == []


def test_an_unfinished_word_matches(either_way):
    assert having("pregnan") <= set(matched(want="pregn")) <= on("pregnan")


@pytest.mark.parametrize("typed", ['"side effects"', "“Side Effects”", '"side effects'])
def test_quotes_ask_for_exact_words(either_way, typed):
    assert set(matched(want=typed)) == having("side effects")


def test_a_minus_leaves_out(either_way):
    assert set(matched(want="dogs -cats")) == on("dog") - having("cats")
    assert set(matched(want='-"side effects"')) == set(range(len(RESULTS))) - having("side effects")


@pytest.mark.parametrize(
    "typed", ["pillfacts.example", "site:pillfacts.example/ibuprofen", "https://www.pillfacts.example/"]
)
def test_a_site_lists_its_pages(either_way, typed):
    assert set(matched(want=typed)) == having("pillfacts.example")


def test_like_lists_the_others_on_its_subject_and_the_words_that_they_share(either_way):
    chosen = min(on("dog"))
    matches = sidelight.cluster(RESULTS, "ibuprofen", like=[chosen]).matches
    assert {match.index for match in matches[:3]} == on("dog") - {chosen}
    assert chosen not in [match.index for match in matches]
    assert all(any(term.lower().startswith("dog") for term in match.terms) for match in matches[:3])


def test_steering_changes_the_finds_and_never_the_groups(either_way):
    plain = sidelight.cluster(SAMPLE["results"], "jaguar")
    steered = sidelight.cluster(SAMPLE["results"], "jaguar", want="rainforest prey")
    assert plain.matches is None and steered.clusters == plain.clusters
    assert steered.finds and {find.index for find in steered.finds} <= {m.index for m in steered.matches}
    assert steered.finds != plain.finds and all(find.index >= 10 for find in steered.finds)


def test_the_methods_of_chen_et_al_can_be_steered_by_words():
    assert set(matched(like=[3], method="hac-average")[:3]) == on("dog") - {3}


def test_indexes_count_in_the_results_as_given(either_way):
    order = random.Random(0).sample(range(len(RESULTS)), len(RESULTS))
    shuffled = [{**RESULTS[index], "rank": index + 1} for index in order]
    assert [order[index] for index in matched(shuffled, like=[order.index(3)])] == matched(like=[3])


@pytest.mark.parametrize("index", [-1, len(RESULTS)])
def test_an_index_of_no_result_is_refused(index):
    with pytest.raises(sidelight.InputError, match="`like`"):
        matched(like=[index])


def test_words_reach_every_result_of_a_long_list(words_alone):
    results = ambiguous_results(0, 800)
    boats = {index for index, result in enumerate(results) if "boat" in str(result)}
    assert boats <= set(matched(results, "mercury", want="boat"))
    assert {index % 4 for index in matched(results, "mercury", like=[798])} == {2}


def test_what_is_typed_is_all_that_is_embedded_and_is_not_kept(with_model, monkeypatch):
    search = checked({"query": "ibuprofen", "results": RESULTS}, Search)
    _, saved = pipeline.continue_search(search, None)
    steered = checked({"query": "ibuprofen", "results": RESULTS, "settings": {"want": "puppy"}}, Search)
    assert pipeline.cache.load(pipeline.continue_search(steered, None)[1]) == pipeline.cache.load(saved)
    read, vector = [], model.Encoder.vector
    monkeypatch.setattr(model.Encoder, "vector", lambda self, text: read.append(text) or vector(self, text))
    assert pipeline.steering(search, saved).steer("puppy", []).matches
    assert read == ["puppy"]


def test_if_the_model_fails_on_what_is_typed_its_words_still_match(with_model, monkeypatch):
    steering = pipeline.steering(checked({"query": "ibuprofen", "results": RESULTS}, Search), None)

    def fail(encoder, text):
        raise model.ModelError(encoder.model, "failed", "It failed to run")

    monkeypatch.setattr(model.Encoder, "vector", fail)
    assert {match.index for match in steering.steer("dog", []).matches} == on("dog")


@cache
def steering_of_first(count):
    return pipeline.steering(checked({"query": "ibuprofen", "results": RESULTS[:count]}, Search), None)


@settings(max_examples=150)
@given(
    st.lists(
        st.sampled_from(["dog", "-", '"', " ", "site:", ".", "ibuprofen", "the", "寿司", "$5"])
        | st.text(max_size=3)
    ),
    st.sampled_from([0, 1, 2, len(RESULTS)]),
)
def test_anything_typed_gives_each_match_once_and_the_best_first(typed, count):
    matches = steering_of_first(count).steer("".join(typed), []).matches
    scores = [match.score for match in matches]
    assert scores == sorted(scores, reverse=True) and all(0 < score <= 1 for score in scores)
    assert len({match.index for match in matches}) == len(matches)
