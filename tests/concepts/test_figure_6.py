"""The compiled search against the paper's own, which is given exact fractions and so has no rounding."""

import doctest
from fractions import Fraction
from random import Random

import pytest

from sidelight.concepts import Context, paper, top_concepts
from support.lattices import DIRECTIONS, random_case


def test_the_example_in_its_docstring():
    assert doctest.testmod(paper)[:2] == (0, 2)


def sum_of(weights):
    return lambda members: sum(weights[member] for member in members)


@pytest.mark.parametrize("unit", [1, 10, 100, 3, 97, 10**7, Fraction(1, 10**15)], ids=str)
def test_the_compiled_search_finds_the_same_concepts_and_the_same_ties(unit):
    rng = Random(str(unit))
    for _ in range(40):
        height, width = rng.randint(0, 12), rng.randint(0, 9)
        rows, _, _, n, _ = random_case(rng, height, width, rng.uniform(0.2, 0.8))
        by_object, by_attribute = (
            [Fraction(rng.randint(1, 4)) / unit for _ in range(count)] for count in (height, width)
        )
        delta, eval_e, eval_i = Fraction(rng.randint(0, 8)) / unit, sum_of(by_object), sum_of(by_attribute)
        concepts = paper.main(list(map(set, rows)), delta, n, eval_e, eval_i)
        concepts.sort(key=lambda c: (-eval_e(c[0]), -eval_i(c[1]), sorted(c[0])))
        context = Context.from_rows(rows, by_object, dict(enumerate(by_attribute)))
        for direction in DIRECTIONS:
            for ties, expected in ((True, concepts), (False, concepts[:n])):
                found = top_concepts(context, n, float(delta), direction, ties=ties)
                assert [(set(concept.extent), concept.intent) for concept in found] == expected
