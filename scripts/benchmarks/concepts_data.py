"""What the concept benchmarks run on, and how they time it."""

import multiprocessing
import time
from collections.abc import Callable
from functools import cache, partial
from typing import Any, NamedTuple, TypeVar

import fim
import numpy as np

from measuring import shared
from sidelight.concepts import Context, TopConcepts, top_concepts

PYFIM_SECONDS = 3
TIMING_SECONDS = 0.12

Rows = list[list[str]]
Value = TypeVar("Value")


@cache
def itemsets(name: str) -> Rows:
    """With its attributes as strings, as words are."""
    return [line.split() for line in shared(f"data/itemsets/{name}.dat").read_text().splitlines()]


def snippets(count: int) -> Rows:
    """Made-up documents of about 15 words, half by topic and half by Zipf's law, with a few near copies.

    The vocabulary and the topics grow with their number.
    """
    rng = np.random.default_rng(0)

    def zipf(values: int, size: tuple[int, ...]) -> np.ndarray:
        odds = 1 / (np.arange(values) + 10.0)
        return rng.choice(values, size, p=odds / odds.sum())

    topic_words = zipf(count, (count // 100, 60))
    own = topic_words[zipf(len(topic_words), (count, 1)), zipf(60, (count, 12))]
    words = rng.permuted(np.hstack([own, zipf(count, (count, 12))]), axis=1)
    copies = rng.choice(count, count // 20)
    words[copies, 1:] = words[rng.choice(count // 20, len(copies)), 1:]
    lengths = rng.integers(8, 25, count).tolist()
    names = [f"w{number}" for number in range(count)]
    return [
        [names[word] for word in sorted(set(row[:length]))]
        for row, length in zip(words.tolist(), lengths, strict=True)
    ]


def from_lists(rows: Rows, n: int, delta: float, *weights: Any, **options: Any) -> TopConcepts:
    return top_concepts(Context.from_rows(rows, *weights), n, delta, **options)


def timed(work: Callable[[], Value], seconds: float = TIMING_SECONDS) -> tuple[float, Value]:
    """The least processor time, in milliseconds, of as many runs as fit in `seconds`; and the result."""
    times: list[float] = []
    while sum(times) < seconds:
        start = time.process_time()
        result = work()
        times.append(time.process_time() - start)
    return min(times) * 1000, result


@cache
def built(name: str) -> tuple[float, Context]:
    """The milliseconds that building the file's context takes, and the context."""
    return timed(lambda: Context.from_rows(itemsets(name)), 0.5)


class Mined(NamedTuple):
    total: float  # Milliseconds, its reading included.
    reading: float
    sizes: list[int]  # Of the top extents.


def _mine(miner: str, name: str, support: int, delta: int, n: int) -> Mined:
    """pyfim cannot keep what it has read, so its reading is timed with a support that nothing reaches."""
    rows, mine = itemsets(name), getattr(fim, miner)
    read = partial(mine, rows, target="c", supp=-len(rows) - 1)
    read()  # In a forked process, the first pass over the rows copies their pages.
    total, found = timed(partial(mine, rows, target="c", supp=-support, zmin=delta))
    return Mined(total, timed(read)[0], sorted((size for _, size in found), reverse=True)[:n])


def pyfim(name: str, n: int, delta: int, support: int) -> Mined | None:
    """The faster miner's run, or None if both were stopped. Each runs in a process that can be ended."""
    runs, seconds = [], float(PYFIM_SECONDS)
    for miner in ("fpgrowth", "eclat"):
        with multiprocessing.get_context("fork").Pool(1) as pool:
            try:
                runs.append(pool.apply_async(_mine, (miner, name, support, delta, n)).get(seconds))
            except multiprocessing.TimeoutError:
                continue
        seconds = min(seconds, 0.6 + 4 * runs[-1].total / 1000)
    return min(runs, default=None)
