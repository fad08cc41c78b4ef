"""Random formal contexts, and their concepts by brute force."""

from math import fsum
from typing import NamedTuple

DIRECTIONS = ["extent", "intent", "auto"]


class Expected(NamedTuple):
    extent: list
    intent: frozenset
    extent_value: float
    intent_value: float

    def __eq__(self, found):
        return (found.extent, found.intent, found.extent_value, found.intent_value) == self[:]


def every_intent(rows):
    """The intents with a non-empty extent are the rows and their intersections."""
    intents = set()
    for row in map(frozenset, rows):
        intents |= {row & intent for intent in intents} | {row}
    return intents


def brute_force(rows, object_weights, attribute_weights, n, delta, ties=False):
    concepts, sets = [], [set(row) for row in rows]
    for intent in every_intent(rows):
        extent = [index for index, row in enumerate(sets) if intent <= row]
        values = fsum(object_weights[i] for i in extent), fsum(attribute_weights[a] for a in intent)
        if values[1] >= delta * (1 - 1e-12):
            concepts.append(Expected(extent, intent, *(float(f"{value:.12g}") for value in values)))
    concepts.sort(key=lambda c: (-c.extent_value, -c.intent_value, [*c.extent, len(rows)]))
    if ties and len(concepts) > n:
        return [c for c in concepts if c.extent_value >= concepts[n - 1].extent_value]
    return concepts[:n]


def random_weights(rng, count):
    draw = rng.choice(
        [
            lambda: 1.0,
            lambda: float(rng.randint(1, 3)),
            lambda: rng.randint(1, 9) / 10,
            lambda: rng.uniform(0.01, 5),
            lambda: 10 ** rng.uniform(-9, 9),
        ]
    )
    return [draw() for _ in range(count)]


def random_case(rng, height, width, density):
    """Rows, some of them empty or repeated; weights; N; and a δ that is often exactly an intent's value."""
    rows = [[a for a in range(width) if rng.random() < density] for _ in range(height)]
    for index in range(height):
        if rng.random() < 0.15:
            rows[index] = list(rng.choice([[], *rows[:3]]))
        rng.shuffle(rows[index])
    attribute_weights = dict(enumerate(random_weights(rng, width)))
    shared = set(rng.choice(rows or [[]])) & set(rng.choice(rows or [[]]))
    delta = sum(attribute_weights[a] for a in shared) * rng.choice([1, 1, 1, 0.5, 0.2])
    return rows, random_weights(rng, height), attribute_weights, rng.choice([1, 2, 5, 30, 10**6]), delta
