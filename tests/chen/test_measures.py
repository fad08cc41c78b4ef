from itertools import permutations
from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sidelight import InputError
from sidelight.chen import measures
from sidelight.chen.measures import bcubed, matched

documents = st.lists(
    st.tuples(st.sets(st.integers(0, 3)), st.sets(st.sampled_from("abc"), min_size=1)), min_size=1, max_size=8
)


def multiplicity(own, other):
    """Equations 4 and 5, pair by pair."""
    averages = []
    for i in range(len(own)):
        shared = [(len(own[i] & own[j]), len(other[i] & other[j])) for j in range(len(own))]
        averages.append(mean(min(here, there) / here for here, there in shared if here))
    return mean(averages)


@given(documents)
def test_bcubed_follows_its_definition(documents):
    clusters, topics = zip(*documents, strict=True)
    alone_or_not = [own or {f"alone {number}"} for number, own in enumerate(clusters)]
    expected = multiplicity(alone_or_not, topics), multiplicity(topics, alone_or_not)
    assert bcubed(clusters, topics) == pytest.approx(expected)


def test_bcubed_of_more_kinds_of_document_than_are_compared_at_once():
    count = 2 * int(measures._PAIRS_AT_ONCE**0.5)
    score = bcubed([{number} for number in range(count)], [{number // 2} for number in range(count)])
    assert (*score, score.f) == pytest.approx((1, 1 / 2, 2 / 3))


@given(documents)
def test_f_s_d_takes_the_matching_on_which_most_documents_agree(documents):
    def outcome(topic_of):
        right = [(sum(topic_of[c] in true for c in own), len(own), len(true)) for own, true in documents]
        precision, recall = mean(r / max(x, 1) for r, x, _ in right), mean(r / y for r, _, y in right)
        return sum(r for r, _, _ in right), precision + recall

    _, best = max(map(outcome, permutations("abc-")))
    assert sum(matched(*zip(*documents, strict=True))) == pytest.approx(best)


def test_a_worked_example():
    clusters, topics = [{0}, {0, 1}, {1}, set()], [{"cat"}, {"cat"}, {"car"}, {"car"}]
    assert bcubed(clusters, topics) == pytest.approx(
        ((1 + 1 / 2 + 1 / 2 + 1) / 4, (1 + 1 + 1 / 2 + 1 / 2) / 4)
    )
    assert matched(clusters, topics) == pytest.approx(((1 + 1 / 2 + 1 + 0) / 4, 3 / 4))


def test_nothing_right_scores_zero():
    assert matched([set(), set()], [{"a"}, {"b"}]).f == 0


@pytest.mark.parametrize("measure", [bcubed, matched])
def test_documents_with_no_topic_are_not_judged(measure):
    assert measure([{0}, {0}, {1}], [{"a"}, set(), {"b"}]) == pytest.approx((1, 1))
    with pytest.raises(InputError, match="No result has a topic"):
        measure([{0}], [set()])
