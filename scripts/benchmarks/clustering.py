"""Quality, time and memory of the clustering on the outside data, beside Carrot2 and BERTopic."""

import os
import random
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import Any
from unittest.mock import patch

sys.path.insert(0, str(Path(__file__).parents[2] / "tests"))

import daemon
import quality
from interfaces_data import installation
from measuring import Plain, header, milliseconds, print_lines, read, row, yardstick
from sidelight import model
from sidelight.pipeline import warm_up


def model_time(searches: list[Plain]) -> float:
    """What the sentence model alone takes for 100 results, one at a time."""
    encoder = model.load()
    if encoder is None:
        sys.exit(f"This needs the sentence model. {model.status().reason}")
    texts = ([f"{r['title']} {r['snippet']}" for r in search["results"]] for search in searches)
    return median(milliseconds(lambda some: list(map(encoder.vector, some)), each) for each in texts)


def mixed_search(count: int) -> Plain:
    """No one list is long enough, so these are drawn from all the English ones."""
    searches = read("lists/english") + read("labelled/ambient") + read("labelled/semeval")
    results = [{**result, "rank": None} for search in searches for result in search["results"]]
    return {"id": "mixed", "query": "", "results": random.Random(0).sample(results, count)}


def tenth_page(sidelight: Any, search: Plain) -> float:
    def post(page: int) -> None:
        assert sidelight.post_page(search["query"], search["results"][10 * page - 10 : 10 * page], page)[
            "saved"
        ]

    return [milliseconds(post, page) for page in range(1, 11)][-1]


def speed() -> Iterator[str]:
    """Nothing is remembered between searches, so each is new to the model. Linux only."""
    hundreds = read("labelled/ambient")
    thousands = [search for search in read("lists/english") if len(search["results"]) == 1000]
    unit, cores = model_time(hundreds), os.sched_getaffinity(0)

    def took(searches: list[Plain]) -> float:
        return median(milliseconds(quality.answer, search) for search in searches)

    def times(allowed: set[int]) -> list[str]:
        os.sched_setaffinity(0, allowed)
        with installation() as sidelight:
            sidelight.serve(stderr=subprocess.DEVNULL)
            page = median(tenth_page(sidelight, search) for search in hundreds)
        each = took(hundreds), page, took(thousands), took([mixed_search(10_000)] * 3)
        return [f"{ms:,.0f} ms ({ms / unit:.2f})" for ms in each]

    yield header(
        f"In model times of {unit:.0f} ms", f"{len(cores)} cores", "One core", "Target on two", "Peers"
    )
    names = "100 results", "A tenth page over HTTP, stored", "1,000 results", "10,000 results"
    columns = names, times(cores), times({min(cores)}), (1.1, 0.25, 4, 10), ("BERTopic 6.9", "", "", "")
    yield from map(row, *columns)
    with patch.dict(os.environ, SIDELIGHT_MODEL="none"):
        alone = took(hundreds)
    sticks = alone / median(milliseconds(yardstick(), search) for search in hundreds)
    yield row(
        "100 results, no model",
        "",
        f"{alone:.0f} ms ({sticks:.0f} yardsticks)",
        "34 to 38",
        "Lingo 33, STC 3.0",
    )


def memory() -> Iterator[str]:
    yield header("Measure", "Result", "Target")
    with installation() as sidelight:
        yield from daemon.memory(sidelight, total=0)


if __name__ == "__main__":
    warm_up()
    scores = quality.groups, quality.finds, quality.first_pages, quality.steering, quality.ablation
    for table in (*scores, speed, memory):
        if table.__name__ in sys.argv[1:] or not sys.argv[1:]:
            print_lines(table())
