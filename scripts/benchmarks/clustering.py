"""Quality, time and memory of the clustering on ../shared/data, beside Carrot2 and BERTopic."""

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
from measuring import Plain, header, milliseconds, print_lines, read, resident_mebibytes, row, yardstick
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
    """Nothing is remembered between searches, so each is new to the model."""
    hundreds = read("labelled/ambient")
    thousands = [search for search in read("lists/english") if len(search["results"]) == 1000]
    unit = model_time(hundreds)

    def took(searches: list[Plain]) -> float:
        return median(milliseconds(quality.answer, search) for search in searches)

    with daemon() as address:
        page = median(tenth_page(address, search) for search in hundreds)
        memory = resident_mebibytes(address["pid"])
    with patch.dict(os.environ, SIDELIGHT_MODEL="none"):
        words_alone = took(hundreds)
    sticks = words_alone / median(milliseconds(yardstick(), search) for search in hundreds)
    yield header("", "ms", f"In model times of {unit:.0f} ms", "Target", "Peers")
    for name, ours, target, peers in (
        ("100 results", took(hundreds), 1.4, "BERTopic 6.9"),
        ("A tenth page over HTTP, stored", page, 0.25, ""),
        ("1,000 results", took(thousands), 5, ""),
        ("10,000 results", took([mixed_search(10_000)] * 3), 15, ""),
    ):
        yield row(name, ours, f"{ours / unit:.2f}", target, peers)
    yield row("100 results, no model", words_alone, f"{sticks:.0f} yardsticks", 11, "Lingo 33, STC 3.0")
    yield row("The warm daemon", "", f"{memory:.0f} MiB", 300, "Carrot2 310, BERTopic about 1,400")


if __name__ == "__main__":
    warm_up()
    tables = quality.groups, quality.shapes, quality.finds, quality.first_pages, quality.ablation, speed
    for table in tables:
        if table.__name__ in sys.argv[1:] or not sys.argv[1:]:
            print_lines(table())
