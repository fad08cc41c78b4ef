"""The Top-N concept search beside pyfim, and alone with weights, added objects and 200,000 documents."""

import multiprocessing
import resource
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from math import log
from statistics import geometric_mean
from typing import NamedTuple

import click

from concepts_data import Mined, Rows, built, from_lists, itemsets, pyfim, snippets, timed
from measuring import figure, header, print_lines, row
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
LARGE_DELTAS = (2, 5, 12, 18)
WEIGHTED = {
    "snippets": [8, 40],
    "news": [8, 20, 150],
    "mushroom": [3, 15],
    "chess": [2, 10],
    "retail": [8, 30],
}


def paper_weights(rows: Rows) -> tuple[list[float], dict[str, float]]:
    """Linear by rank, and IDF."""
    frequencies = Counter(word for row in rows for word in row)
    idf = {word: log((len(rows) + 1) / frequency) for word, frequency in frequencies.items()}
    return [1 - index / len(rows) for index in range(len(rows))], idf


class Comparison(NamedTuple):
    """Milliseconds. `theirs` is None where pyfim was stopped."""

    nth_extent: int
    building: float
    searching: float
    theirs: Mined | None

    def ratios(self) -> tuple[float, float] | None:
        """How many times as fast as pyfim: the search alone, and with building and reading counted."""
        if self.theirs is None:
            return None
        # Where nearly all of pyfim's time is reading, noise could make the rest negative.
        mining = max(self.theirs.total - self.theirs.reading, self.theirs.total / 100)
        return mining / self.searching, self.theirs.total / (self.building + self.searching)


def beside_pyfim(name: str, n: int, delta: int) -> Comparison:
    building, context = built(name)
    searching, top = timed(lambda: top_concepts(context, n, delta))
    sizes = top.extent_values.round().astype(int).tolist()
    theirs = pyfim(name, n, delta, sizes[-1])
    if theirs and theirs.sizes != sizes:
        raise click.ClickException(f"{name}, δ {delta}: pyfim finds extents {theirs.sizes}, not {sizes}")
    return Comparison(sizes[-1], building, searching, theirs)


def _summary(comparisons: list[Comparison]) -> Iterator[str]:
    alone, whole = zip(*filter(None, (each.ratios() for each in comparisons)), strict=True)
    yield ""
    for what, ratios in (("The search alone", alone), ("With building and reading", whole)):
        yield f"{what}: geometric mean {geometric_mean(ratios):.1f}, least {min(ratios):.2f}."
    if unsolved := [each.building + each.searching for each in comparisons if not each.theirs]:
        yield f"In the {len(unsolved)} cells where pyfim is stopped, we take at most {max(unsolved):.0f} ms."


def targets() -> Iterator[str]:
    yield "N = 30, uniform weights, lists of strings. pyfim is given the ideal support, and must agree.\n"
    times = ("Building, ms", "Searching, ms", "pyfim reading, ms", "pyfim in all, ms")
    yield header("File", "δ", "N-th extent", *times, "Search: times as fast", "In all: times as fast")
    comparisons = []
    for name, (deltas, _) in DELTAS.items():
        for delta in deltas:
            each = beside_pyfim(name, 30, delta)
            comparisons.append(each)
            theirs = (each.theirs.reading, each.theirs.total) if each.theirs else ("", "stopped")
            yield row(name, delta, *each[:3], *theirs, *(each.ratios() or ("", "")))
    yield from _summary(comparisons)


def others() -> Iterator[str]:
    yield "Other N and δ. Times as fast as pyfim: the search alone / with building and reading.\n"
    yield header("File", "δ", *(f"N = {n:,}" for n in OTHER_N))
    comparisons: list[Comparison] = []
    for name, (_, deltas) in DELTAS.items():
        for delta in deltas:
            own = [beside_pyfim(name, n, delta) for n in OTHER_N]
            comparisons += own
            yield row(
                name, delta, *(" / ".join(map(figure, each.ratios() or ())) or "stopped" for each in own)
            )
    yield from _summary(comparisons)


def weighted() -> Iterator[str]:
    yield "The paper's weights (linear by rank, IDF), N = 30.\n"
    yield header("File", "δ", "Objects in the N-th", "Building, ms", "Searching, ms")
    for name, deltas in WEIGHTED.items():
        building, context = timed(partial(Context.from_rows, itemsets(name), *paper_weights(itemsets(name))))
        for delta in deltas:
            searching, found = timed(partial(top_concepts, context, 30, delta))
            yield row(name, delta, len(found[-1].extent), building, searching)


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


def _at_scale(count: int) -> tuple[list[float], float]:
    """The milliseconds to build and then to search at each δ, and the process's peak MiB."""
    from_lists([["a"]], 1, 1)
    building, context = timed(partial(Context.from_rows, snippets(count)), 1)
    searching = [timed(partial(top_concepts, context, 30, delta), 1)[0] for delta in LARGE_DELTAS]
    return [building, *searching], resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def large() -> Iterator[str]:
    yield "Made-up snippets, N = 30. Targets: 15 times the time, and 2,048 MiB.\n"
    yield header("Step", "20,000, ms", "200,000, ms", "Times as long")
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        (few, _), (many, memory) = pool.map(_at_scale, (20_000, 200_000))
    steps = ["Building", *(f"Searching, δ = {delta}" for delta in LARGE_DELTAS)]
    for step, small, big in zip(steps, few, many, strict=True):
        yield row(step, small, big, big / small)
    yield f"\nThe process's peak is {memory:,.0f} MiB, its input included."


PARTS: dict[str, Callable[[], Iterator[str]]] = {
    part.__name__: part for part in (targets, others, weighted, added, large)
}


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(parts: tuple[str, ...]) -> None:
    from_lists([["a"]], 1, 1)  # Loads the kernels.
    for name in parts or PARTS:
        print_lines(PARTS[name]())


if __name__ == "__main__":
    main()
