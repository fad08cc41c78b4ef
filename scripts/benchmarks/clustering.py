"""Quality and time of the clustering on ../shared/data, beside Carrot2 and BERTopic."""

import http.client
import json
import os
import random
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

import quality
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


@contextmanager
def daemon() -> Iterator[Plain]:
    with TemporaryDirectory() as home:
        command, address = [sys.executable, "-m", "sidelight", "serve"], Path(home, "daemon.json")
        with subprocess.Popen(command, env={**os.environ, "SIDELIGHT_HOME": home}) as process:
            while not address.exists():
                time.sleep(0.05)
            yield json.loads(address.read_text())
            process.terminate()


def tenth_page(address: Plain, search: Plain) -> float:
    connection = http.client.HTTPConnection("127.0.0.1", address["port"])

    def post(page: int) -> None:
        results = search["results"][10 * page - 10 : 10 * page]
        body = {"query": search["query"], "engine": "e", "page": page, "private": False, "results": results}
        connection.request(
            "POST", "/v1/pages", json.dumps(body), {"Authorization": f"Bearer {address['token']}"}
        )
        assert json.load(connection.getresponse())["saved"]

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
        with daemon() as address:
            page = median(tenth_page(address, search) for search in hundreds)
        each = took(hundreds), page, took(thousands), took([mixed_search(10_000)] * 3)
        return [f"{ms:,.0f} ms ({ms / unit:.2f})" for ms in each]

    yield header(f"In model times of {unit:.0f} ms", f"{len(cores)} cores", "One core", "Target", "Peers")
    names = "100 results", "A tenth page over HTTP, stored", "1,000 results", "10,000 results"
    columns = names, times(cores), times({min(cores)}), (1.4, 0.25, 5, 15), ("BERTopic 6.9", "", "", "")
    yield from map(row, *columns)
    with patch.dict(os.environ, SIDELIGHT_MODEL="none"):
        alone = took(hundreds)
    sticks = alone / median(milliseconds(yardstick(), search) for search in hundreds)
    yield row(
        "100 results, no model", "", f"{alone:.0f} ms ({sticks:.0f} yardsticks)", 11, "Lingo 33, STC 3.0"
    )


if __name__ == "__main__":
    warm_up()
    tables = quality.groups, quality.shapes, quality.finds, quality.first_pages, quality.ablation, speed
    for table in tables:
        if table.__name__ in sys.argv[1:] or not sys.argv[1:]:
            print_lines(table())
