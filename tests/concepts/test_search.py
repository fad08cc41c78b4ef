from random import Random

import numpy as np
import pytest

from sidelight.concepts import Context, all_concepts, scheduler, top, top_concepts
from sidelight.concepts.results import BATCH
from support.lattices import DIRECTIONS, brute_force, random_case
from support.shared import shared


def check(rows, object_weights, attribute_weights, n, delta):
    context = Context.from_rows(rows, object_weights, attribute_weights)
    for ties in (False, True):
        expected = brute_force(rows, object_weights, attribute_weights, n, delta, ties)
        for direction in DIRECTIONS:
            found = top_concepts(context, n, delta, direction, ties=ties)
            assert found.exact
            assert list(found) == expected, (direction, ties)


@pytest.mark.parametrize("seed", range(10))
def test_small_contexts_equal_brute_force(seed):
    rng = Random(seed)
    for _ in range(100):
        check(*random_case(rng, rng.randint(0, 14), rng.randint(0, 12), rng.uniform(0.1, 0.95)))


@pytest.mark.parametrize("size", [63, 64, 65, 127, 128, 129])
def test_sizes_around_a_word_equal_brute_force(size):
    rng = Random(size)
    for height, width, density in [(size, 8, 0.7), (8, size, 0.7), (size, size, 0.06)] * 2:
        check(*random_case(rng, height, width, density))


@pytest.mark.parametrize("size", [63, 64, 65, 127, 128, 129])
def test_a_table_that_fills_its_words_exactly(size):
    staircase = [list(range(length)) for length in range(1, size + 1)]
    check([[*row, "all"] for row in staircase], [1] * size, dict.fromkeys([*range(size), "all"], 1), 200, 1)


@pytest.mark.parametrize("seed", range(4))
def test_sparse_rows_with_a_few_common_attributes_equal_brute_force(seed):
    """Here most heads get a table of their own, and some tables are several words wide."""
    rng = Random(seed)
    rows, weights, by_attribute, n, delta = random_case(rng, 200, 400, 0.02)
    rows = [[*row, *rng.sample(range(8), 2)] for row in rows]
    rows += [rng.sample(range(400), 200) for _ in range(3)]
    check(rows, [*weights, 1, 1, 1], by_attribute, n, delta)


def test_a_value_exactly_delta_is_valid_and_a_little_less_is_not():
    assert 0.7 + 0.1 < 0.8
    context = Context.from_rows([["a", "b"], ["a", "b", "c"]], None, {"a": 0.7, "b": 0.1})
    for direction in DIRECTIONS:
        assert top_concepts(context, 1, 0.8, direction)[0].extent == [0, 1]
        assert top_concepts(context, 1, 0.8 + 1e-10, direction)[0].extent == [1]


@pytest.mark.parametrize("direction", DIRECTIONS)
def test_values_that_are_equal_as_written_tie(direction):
    assert 0.1 + 0.2 > 0.3
    by_extent = Context.from_rows([["a"], ["b"], ["b"]], [0.3, 0.1, 0.2])
    by_intent = Context.from_rows([["a"], ["b", "c"]], None, {"a": 0.3, "b": 0.1, "c": 0.2})
    for context in (by_extent, by_intent):
        assert [concept.extent for concept in top_concepts(context, 1, 0.1, direction)] == [[0]]
        first, second = top_concepts(context, 1, 0.1, direction, ties=True)
        assert (first.extent_value, first.intent_value) == (second.extent_value, second.intent_value)


def test_weights_at_the_ends_of_the_floats_keep_their_order():
    weights = [5e-324, 1e-310, 1e-300, 3e-300, 1e300, 1.7e308]
    found = top_concepts(Context.from_rows([[number] for number in range(6)], weights), 6, 1)
    assert [concept.extent for concept in found] == [[5], [4], [3], [2], [1], [0]]
    assert found.extent_values.tolist() == pytest.approx(weights[::-1], rel=1e-9, abs=0)


def test_the_flat_arrays_and_slices_hold_the_same_concepts():
    rng = Random(0)
    found = all_concepts(Context.from_rows([rng.sample(range(12), 7) for _ in range(100)]))
    assert len(found) > 2 * BATCH
    assert found[::-2] == list(found)[::-2]
    extents = np.split(found.extent_objects, found.extent_starts[1:-1])
    assert [extent.tolist() for extent in extents] == [concept.extent for concept in found]
    assert np.diff(found.intent_starts).tolist() == [len(concept.intent) for concept in found]


def test_all_concepts_of_a_lattice_that_outgrows_the_list():
    rows = [[a for a in range(16) if a != missing] for missing in range(16)]
    for direction in DIRECTIONS:
        found = all_concepts(Context.from_rows(rows), direction=direction)
        assert len(found) == len({concept.intent for concept in found}) == 2**16


@pytest.mark.parametrize(
    ("name", "delta"), [("snippets", 12), ("news", 5), ("mushroom", 18), ("chess", 15), ("BMS1", 20)]
)
def test_extent_sizes_agree_with_pyfim(name, delta):
    fim = pytest.importorskip("fim", reason="needs pyfim, from the `benchmark` extra")
    rows = [line.split() for line in shared(f"data/itemsets/{name}.dat").read_text().splitlines()]
    sizes = [len(concept.extent) for concept in top_concepts(Context.from_rows(rows), 30, delta, ties=True)]
    mined = fim.fpgrowth(rows, target="c", supp=-sizes[-1], zmin=delta)
    assert sizes == sorted((size for _, size in mined), reverse=True)


def test_pausing_and_changing_direction_at_every_step_changes_nothing(monkeypatch):
    monkeypatch.setattr(top, "TURN", 100)
    monkeypatch.setattr(scheduler, "CONCEPT_WORK", 0)
    rng = Random(0)
    for _ in range(40):
        check(*random_case(rng, rng.randint(5, 40), rng.randint(5, 12), rng.uniform(0.2, 0.8)))
