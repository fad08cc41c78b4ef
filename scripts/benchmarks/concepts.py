"""The Top-N concept search beside pyfim, and alone with weights, added objects and 200,000 documents."""

import multiprocessing
import resource
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from math import log
from statistics import geometric_mean

import click

from concepts_data import Rows, from_lists, itemsets, pyfim, snippets, timed
from measuring import header, print_lines, row
from sidelight.concepts import Context, top_concepts

# By file: the δ that the targets name, all with N = 30; then other δ, each with every one of OTHER_N.
DELTAS = {
    "snippets": ([2, 5, 12], [3, 6, 9]),
    "news": ([2, 5, 10, 20, 40, 80], [3, 6, 8]),
    "mushroom": ([5, 12, 18], [3, 10, 16]),
    "chess": ([5, 15, 22, 32], [3, 8, 12]),
    "retail": ([2, 5, 10], [3, 6, 12]),
    "BMS1": ([2, 6, 20, 60], [3, 8, 30]),
}
OTHER_N = [1, 10, 100, 1000]
WEIGHTED = {
    "snippets": [8, 40],
    "news": [8, 20, 150],
    "mushroom": [3, 15],
    "chess": [2, 10],
    "retail": [8, 30],
}


def paper_weights(rows: Rows) -> tuple[list[float], dict[int, float]]:
    """Linear by rank, and IDF."""
    frequencies = Counter(word for row in rows for word in row)
    idf = {word: log((len(rows) + 1) / frequency) for word, frequency in frequencies.items()}
    return [1 - index / len(rows) for index in range(len(rows))], idf


def beside_pyfim(name: str, n: int, delta: int) -> tuple[int, float, float | None]:
    """The N-th extent's size, our time, and pyfim's unless it was stopped."""
    rows = itemsets(name)
    ours, sizes = timed(lambda: [round(concept.extent_value) for concept in from_lists(rows, n, delta)])
    theirs = pyfim(name, n, delta, sizes[-1])
    if theirs and theirs[1] != sizes:
        raise click.ClickException(f"{name}, δ {delta}: pyfim finds extents {theirs[1]}, not {sizes}")
    return sizes[-1], ours, theirs[0] if theirs else None


def _summary(ratios: list[float]) -> str:
    return f"\nGeometric mean {geometric_mean(ratios):.1f} (target 5), least {min(ratios):.2f} (target 1)."


def targets() -> Iterator[str]:
    yield "Uniform weights, both from Python lists. pyfim is given the ideal support, and must agree.\n"
    yield header("File", "N", "δ", "N-th extent", "Ours, ms", "pyfim, ms", "Times as fast")
    ratios, unsolved = [], []
    for name, (deltas, _) in DELTAS.items():
        for delta in deltas:
            size, ours, theirs = beside_pyfim(name, 30, delta)
            if theirs:
                ratios.append(theirs / ours)
                yield row(name, 30, delta, size, ours, theirs, ratios[-1])
            else:
                unsolved.append(ours)
                yield row(name, 30, delta, size, ours, "stopped", "")
    yield _summary(ratios)
    if unsolved:
        yield f"Where pyfim is stopped, at most {max(unsolved):.0f} ms (target 1,000)."


def others() -> Iterator[str]:
    yield "Other N and δ: times as fast as pyfim.\n"
    yield header("File", "δ", *(f"N = {n:,}" for n in OTHER_N))
    ratios: list[float] = []
    for name, (_, deltas) in DELTAS.items():
        for delta in deltas:
            times = [beside_pyfim(name, n, delta) for n in OTHER_N]
            cells = [theirs and theirs / ours for _, ours, theirs in times]
            ratios += filter(None, cells)
            yield row(name, delta, *(ratio or "stopped" for ratio in cells))
    yield _summary(ratios)


def weighted() -> Iterator[str]:
    yield "The paper's weights (linear by rank, IDF), N = 30, from Python lists.\n"
    yield header("File", "δ", "Objects in the N-th", "ms")
    for name, deltas in WEIGHTED.items():
        weights = paper_weights(itemsets(name))
        for delta in deltas:
            ms, found = timed(partial(from_lists, itemsets(name), 30, delta, *weights))
            yield row(name, delta, len(found[-1].extent), ms)


def added() -> Iterator[str]:
    yield "Adding 10 objects to 1,000, N = 30: the search alone, in a context that is built already."
    yield "Targets: 5 times as fast with fixed weights, and 1 with shifted ones.\n"
    yield header("File", "δ", "Fresh, ms", "Resumed, ms", "Fixed: times as fast", "Shifted: times as fast")
    for name, deltas in {"snippets": [8, 20, 40], "news": [8, 20, 40, 150], "retail": [8, 30]}.items():
        rows = itemsets(name)[:1010]
        by_rank, idf = paper_weights(rows)
        fixed = Context.from_rows(rows[:1000], by_rank[:1000], idf)
        shifted = Context.from_rows(rows[:1000], *paper_weights(rows[:1000]))
        for delta in deltas:
            search = partial(top_concepts, Context.from_rows(rows, by_rank, idf), 30, delta)
            fresh, expected = timed(search)
            times = []
            for earlier in (fixed, shifted):
                ms, found = timed(partial(search, resume=top_concepts(earlier, 30, delta).checkpoint()))
                if found != expected:
                    raise click.ClickException(f"{name}, δ {delta}: the resumed search differs")
                times.append(ms)
            yield row(name, delta, fresh, times[0], fresh / times[0], fresh / times[1])


def _at_scale(delta: int) -> tuple[float, float, float]:
    from_lists([[1]], 1, 1)
    small, large = (
        timed(partial(from_lists, snippets(count), 30, delta), 2)[0] for count in (20_000, 200_000)
    )
    return small, large, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def large() -> Iterator[str]:
    yield "Made-up snippets, N = 30, from Python lists. Targets: 15 times the time, and 2,048 MiB.\n"
    yield header("δ", "20,000, ms", "200,000, ms", "Times as long", "Peak of the process, MiB")
    for delta in (2, 5, 12, 18):
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            small, large, memory = pool.apply(_at_scale, (delta,))
        yield row(delta, small, large, large / small, memory)


PARTS: dict[str, Callable[[], Iterator[str]]] = {
    part.__name__: part for part in (targets, others, weighted, added, large)
}


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(parts: tuple[str, ...]) -> None:
    from_lists([[1]], 1, 1)  # Loads the kernels.
    for name in parts or PARTS:
        print_lines(PARTS[name]())


if __name__ == "__main__":
    main()
