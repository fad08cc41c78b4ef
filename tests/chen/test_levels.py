from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

from sidelight import InputError
from sidelight.chen.levels import level_for, levels

tables = st.lists(st.lists(st.booleans(), min_size=5, max_size=5), min_size=1, max_size=7)


def context_of(table):
    return csr_array(np.array(table, np.int32))


def by_definition(table):
    """Every extent, then breadth first along the edges of the lattice's diagram."""
    keyword_sets = (keywords for size in range(6) for keywords in combinations(range(5), size))
    extents = {frozenset(d for d, row in enumerate(table) if all(row[k] for k in ks)) for ks in keyword_sets}
    level, left = {frozenset(range(len(table)))}, extents - {frozenset()}
    while level := {
        lower
        for lower in left
        for upper in level
        if lower < upper and not any(lower < between < upper for between in extents)
    }:
        left -= level
        yield level


@given(tables)
def test_a_level_is_the_shortest_distance_from_the_top(table):
    found = [sorted(extent.tolist() for extent in level) for level in levels(context_of(table))]
    assert found == [sorted(map(sorted, level)) for level in by_definition(table)]


def test_k_calls_for_the_first_level_that_is_wide_enough_or_else_the_widest():
    all_but_one = context_of(1 - np.eye(5))  # Its levels have 5, 10, 10 and 5 concepts.
    sizes = {k: [len(extent) for extent in level_for(all_but_one, k)] for k in (1, 5, 6, 99)}
    assert sizes == {1: [4] * 5, 5: [4] * 5, 6: [3] * 10, 99: [3] * 10}


def test_a_keyword_is_compared_with_those_of_other_blocks():
    alone = np.eye(2_500, dtype=bool)
    first_and_last = alone[:, :1] | alone[:, -1:]
    level = level_for(context_of(np.hstack([alone, first_and_last])), 2)
    assert [extent.tolist() for extent in level] == [*([each] for each in range(1, 2_499)), [0, 2_499]]


def test_a_level_past_the_limit_is_refused():
    context = context_of(np.random.default_rng(0).random((10_000, 400)) < 0.05)
    assert len(level_for(context, 400)) == 400
    with pytest.raises(InputError, match="smaller k"):
        level_for(context, 401)
