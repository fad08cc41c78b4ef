"""What the concept benchmarks run on, and how they time it."""

import multiprocessing
import time
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

import fim
import numpy as np

from measuring import shared
from sidelight.concepts import Context, TopConcepts, top_concepts

PYFIM_SECONDS = 3

Rows = list[list[int]]
Value = TypeVar("Value")


@cache
def itemsets(name: str) -> Rows:
    return [
        list(map(int, line.split())) for line in shared(f"data/itemsets/{name}.dat").read_text().splitlines()
    ]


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
    return [sorted(set(row[:length])) for row, length in zip(words.tolist(), lengths, strict=True)]


def from_lists(rows: Rows, n: int, delta: float, *weights: Any, **options: Any) -> TopConcepts:
    return top_concepts(Context.from_rows(rows, *weights), n, delta, **options)


def timed(work: Callable[[], Value], seconds: float = 0.5) -> tuple[float, Value]:
    """The least processor time, in milliseconds, of as many runs as fit in `seconds`; and the result."""
    times: list[float] = []
    while sum(times) < seconds:
        start = time.process_time()
        result = work()
        times.append(time.process_time() - start)
    return min(times) * 1000, result


def _mine(miner: str, rows: Rows, n: int, delta: int, support: int) -> tuple[float, list[int]]:
    ms, found = timed(lambda: getattr(fim, miner)(rows, target="c", supp=-support, zmin=delta))
    return ms, sorted((size for _, size in found), reverse=True)[:n]


def pyfim(name: str, n: int, delta: int, support: int) -> tuple[float, list[int]] | None:
    """The faster miner's time and its top extent sizes, or None if both were stopped."""
    results, seconds = [], float(PYFIM_SECONDS)
    for miner in ("fpgrowth", "eclat"):
        with multiprocessing.get_context("fork").Pool(1) as pool:
            try:
                results.append(
                    pool.apply_async(_mine, (miner, itemsets(name), n, delta, support)).get(seconds)
                )
                seconds = min(seconds, 1 + 2 * results[0][0] / 1000)
            except multiprocessing.TimeoutError:
                continue
    return min(results, default=None)
