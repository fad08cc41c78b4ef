from random import Random

import msgspec
import pytest

from sidelight.concepts import Checkpoint, Context, all_concepts, top_concepts
from support.lattices import DIRECTIONS, brute_force, random_case, random_weights


def stored(found):
    return msgspec.msgpack.decode(msgspec.msgpack.encode(found.checkpoint()), type=Checkpoint)


def cases(seed):
    rng = Random(seed)
    for _ in range(40):
        height, width = rng.choice([(rng.randint(1, 16), rng.randint(1, 10)), (140, 7), (8, 140), (90, 200)])
        yield rng, random_case(rng, height, width, 0.02 if width == 200 else rng.uniform(0.2, 0.9))


@pytest.mark.parametrize("seed", range(5))
def test_objects_added_in_any_order_and_portions_give_the_fresh_answer(seed):
    for rng, (rows, weights, by_attribute, n, delta) in cases(seed):
        rng.shuffle(rows)
        ties, resume = rng.random() < 0.3, None
        for size in [*sorted(rng.choices(range(len(rows) + 1), k=3)), len(rows)]:
            context = Context.from_rows(rows[:size], weights[:size], by_attribute)
            found = top_concepts(context, n, delta, rng.choice(DIRECTIONS), ties=ties, resume=resume)
            assert found.exact
            assert found == brute_force(rows[:size], weights, by_attribute, n, delta, ties)
            resume = stored(found)


@pytest.mark.parametrize("change", ["objects", "attributes", "n", "delta", "ties", "row", "fewer", "budget"])
def test_a_resumed_search_is_right_whatever_else_changed(change):
    for rng, (rows, weights, by_attribute, n, delta) in cases(change):
        half = rng.randint(1, len(rows))
        context = Context.from_rows(rows[:half], weights[:half], by_attribute)
        earlier = top_concepts(context, n, delta, budget=300 if change == "budget" else None)
        match change:
            case "objects":
                weights = random_weights(rng, len(rows))
            case "attributes":
                by_attribute = dict(enumerate(random_weights(rng, len(by_attribute))))
            case "n":
                n = rng.choice([1, 3, 50])
            case "delta":
                delta *= rng.choice([0.3, 2])
            case "row":
                rows[rng.randrange(half)] = rng.choice(rows)[1:]
            case "fewer":
                rows, weights = rows[: half - 1], weights[: half - 1]
        context, ties = Context.from_rows(rows, weights, by_attribute), change == "ties"
        found = top_concepts(context, n, delta, rng.choice(DIRECTIONS), ties=ties, resume=stored(earlier))
        assert found == brute_force(rows, weights, by_attribute, n, delta, ties)


@pytest.mark.parametrize("direction", DIRECTIONS)
def test_resuming_saves_most_of_the_work(direction):
    rng = Random(1)
    rows = [rng.sample(range(300), 25) for _ in range(1002)]
    earlier = top_concepts(Context.from_rows(rows[:1000]), 30, 4, direction)
    context = Context.from_rows(rows)
    fresh = top_concepts(context, 30, 4, direction)
    resumed = top_concepts(context, 30, 4, direction, resume=earlier.checkpoint())
    assert resumed == fresh
    assert resumed.work * 5 < fresh.work


def test_old_concepts_may_outgrow_the_list_that_was_made_for_them():
    old = [[a for a in range(8) if a != missing] for missing in range(8)]
    resume = top_concepts(Context.from_rows(old), 1000, 1).checkpoint()
    context = Context.from_rows(old + [list(range(8))] * 3000)
    found = top_concepts(context, 1000, 1, resume=resume)
    assert len(found) == 2**8 - 1
    assert found == top_concepts(context, 1000, 1)


def test_the_bottom_of_a_whole_lattice_is_not_carried_over():
    resume = all_concepts(Context.from_rows([["a"], ["b"]])).checkpoint()
    for added in (["c"], ["a", "b", "c"]):
        context = Context.from_rows([["a"], ["b"], added])
        assert top_concepts(context, 30, 0, resume=resume) == top_concepts(context, 30, 0)


@pytest.mark.parametrize("direction", DIRECTIONS)
def test_few_long_rows_resume_at_a_high_delta(direction):
    """Here a node often loses its new objects for lack of attributes, and is left with old ones."""
    rng = Random(0)
    for _ in range(300):
        rows = [rng.sample(range(60), rng.randint(25, 55)) for _ in range(7)]
        delta = rng.randint(15, 35)
        resume = top_concepts(Context.from_rows(rows[:5]), 100, delta).checkpoint()
        found = top_concepts(Context.from_rows(rows), 100, delta, direction, resume=resume)
        assert found == brute_force(rows, [1] * 7, dict.fromkeys(range(60), 1), 100, delta)
