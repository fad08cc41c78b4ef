from datetime import date
from enum import Enum
from math import inf, nan
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sidelight import Context, InputError, top_concepts
from sidelight.concepts import numbering


class Colour(Enum):
    RED = 1
    BLUE = "blue"


def assert_holds(rows):
    context = Context.from_rows(rows)
    starts, attributes, _ = context.objects
    assert list(context.names) == list(dict.fromkeys(name for row in rows for name in row))
    for index, row in enumerate(rows):
        held = [context.names[number] for number in attributes[starts[index] : starts[index + 1]]]
        assert len(held) == len(set(row))
        assert set(held) == set(row)


INTEGERS = st.integers(-40, 300) | st.integers(-(2**65), 2**65)
STRINGS = st.text("a\0é", max_size=9) | st.text(max_size=300)
OTHERS = st.sampled_from(
    [1, 1.0, True, None, "1", b"1", (1,), "blue", *Colour, date.min, "0001-01-01", "\ud800"]
)


@pytest.mark.parametrize("names", [st.integers(0, 1100), INTEGERS, STRINGS, OTHERS])
@pytest.mark.parametrize("kind", [list, tuple, set, dict.fromkeys])
@given(data=st.data())
def test_attributes_are_equal_as_in_python(names, kind, data):
    assert_holds([kind(row) for row in data.draw(st.lists(st.lists(names, max_size=20), max_size=6))])


def test_lists_of_small_integers_are_read_in_place_on_this_python():
    rows = [[1000, 0, 1], [], [int("257"), 256, int("1000")]]
    starts, attributes, names = numbering.number_integers(rows)
    assert (starts.tolist(), attributes.tolist()) == ([0, 3, 3, 6], [0, 1, 2, 3, 4, 0])
    assert names == [1000, 0, 1, 257, 256]


@pytest.mark.parametrize("other", [-1, -300, 2**30, 2**30 + 1, 2**60 + 1, 10**6, True, 1.0, 1.5, np.int64(1)])
def test_one_value_of_another_kind_among_small_integers(other):
    assert_holds([[0, 300], [other, 1, 2]])


@pytest.mark.parametrize("name", [int, str, lambda number: number << 20])
def test_many_rows_long_rows_and_many_attributes(name):
    rng = Random(0)
    assert_holds([[name(rng.randrange(10**5))] for _ in range(66_000)] + [list(map(name, range(66_000)))])


def test_rows_may_be_iterators_or_arrays():
    expected = top_concepts(Context.from_rows([[1, 2], [2, 3]]), delta=1)
    assert top_concepts(Context.from_rows(iter(row) for row in [[1, 2], [2, 3]]), delta=1) == expected
    assert top_concepts(Context.from_rows(np.array([[1, 2], [2, 3]]), np.ones(2)), delta=1) == expected


@pytest.mark.parametrize(("weight", "shown"), [(0, "0"), (-1.5, "-1.5"), (nan, "NaN"), (inf, "inf")])
def test_a_weight_must_be_positive(weight, shown):
    with pytest.raises(InputError, match=f"object 1 is {shown}, but must be positive"):
        Context.from_rows([["a"], ["b"]], [1, weight])
    with pytest.raises(InputError, match=f"attribute 'b' is {shown}, but must be positive"):
        Context.from_rows([["a"], ["b"]], None, {"b": weight})


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (([["a"]], [1, 2]), "1 objects but 2 object weights"),
        (([["a"]], ["heavy"]), "must be numbers"),
        (([["a"]], {0: 2}), "must be a list"),
        (([["a"]], None, [2]), "must be a mapping"),
        (([["a"], ["a"]], [1e308, 1e308]), "too large"),
        ((["a b"],), "Row 0 is a string"),
        (([["a"], [["b"]]],), "Row 1 must be a list of hashable"),
        (([["a"], 5],), "Row 1 must be a list"),
    ],
)
def test_bad_rows_and_weights_name_the_cause(arguments, cause):
    with pytest.raises(InputError, match=cause):
        Context.from_rows(*arguments)


@pytest.mark.parametrize(
    ("starts", "attributes"), [([0, 2], [0]), ([1, 1], [0]), ([0, 1], [1]), ([0, 1], [-1])]
)
def test_arrays_that_point_outside_are_refused(starts, attributes):
    with pytest.raises(InputError):
        Context.from_arrays(np.array(starts), np.array(attributes), np.ones(1), np.ones(1))
