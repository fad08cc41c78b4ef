from datetime import date
from enum import Enum
from math import inf, nan

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import coo_array, csc_matrix, csr_array

from sidelight import Context, InputError, top_concepts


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


@pytest.mark.parametrize("names", [INTEGERS, STRINGS, OTHERS])
@pytest.mark.parametrize("kind", [list, tuple, set, dict.fromkeys])
@given(data=st.data())
def test_attributes_are_equal_as_in_python(names, kind, data):
    assert_holds([kind(row) for row in data.draw(st.lists(st.lists(names, max_size=20), max_size=6))])


@pytest.mark.parametrize(
    "form", [np.array, csr_array, csc_matrix, coo_array, lambda rows: np.array(rows) > 0]
)
@given(st.lists(st.lists(st.integers(0, 2), min_size=4, max_size=4), min_size=1, max_size=6))
def test_a_matrix_of_flags_or_counts_is_the_same_context_as_its_rows(form, cells):
    rows = [[name for name, cell in zip("abcd", row, strict=True) if cell] for row in cells]
    expected = top_concepts(Context.from_rows(rows, None, {"b": 2}), delta=1)
    for weights in ({"b": 2}, np.array([1, 2, 1, 1])):
        context = Context.from_matrix(form(cells), None, weights, names=np.array(list("abcd")))
        assert top_concepts(context, delta=1) == expected


def test_a_stored_zero_is_no_flag_and_the_matrix_is_left_as_it_was():
    matrix = csr_array(([1, 0], [0, 1], [0, 2]))
    assert [concept.intent for concept in top_concepts(Context.from_matrix(matrix), delta=1)] == [{0}]
    assert matrix.nnz == 2


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (([1, 0],), "two dimensions"),
        (([["x"]],), "numbers or booleans"),
        (([[nan]],), "negative or missing"),
        (([[1, 0]], None, [1]), "2 columns but 1 attribute weights"),
        (([[1, 0]], None, None, "aa"), "a different name for each"),
    ],
)
def test_a_bad_matrix_names_the_cause(arguments, cause):
    with pytest.raises(InputError, match=cause):
        Context.from_matrix(*arguments)


@pytest.mark.parametrize("matrix", [np.eye(2, dtype=bool), csr_array(np.eye(2))])
def test_flags_are_not_taken_for_attributes(matrix):
    with pytest.raises(InputError, match="from_matrix"):
        Context.from_rows(matrix)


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
