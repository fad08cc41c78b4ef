"""Clustering through each interface, and the history, in milliseconds. Linux only.

Cold includes starting Python or the daemon, with the kernels compiled already. Each figure is a median.
"""

import csv
import json
import random
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

sys.path.insert(0, str(Path(__file__).parents[2] / "tests"))

from interfaces_browser import dropping
from interfaces_data import installation, leads, python, usual
from measuring import Plain, header, milliseconds, row, store_pages, table_command
from sidelight import cluster
from sidelight.pipeline import warm_up
from sidelight.store.home import Home

SIZES = (10, 100, 1_000, 10_000)
STORED = (100, 20_000)
QUERY = "news"
QUESTIONS = {"a common word": "oil", "a missing word": "zyzzyva", "words that seldom meet": "wheat dividend"}
LIBRARY = "import json, sidelight; sidelight.cluster(**json.load(open(%r))).to_dict()"


def search(size: int) -> Plain:
    return {"query": QUERY, "results": leads()[:size]}


def first_page(number: int) -> Plain:
    """Of a search of its own."""
    results = random.Random(number).sample(leads(), 10)
    query = " ".join(results[0]["title"].lower().split()[:3])
    place = {"engine": "e", "page": 1, "private": False, "scope": str(number)}
    return {"query": query, "results": results} | place


def write_files(folder: Path, size: int) -> None:
    (folder / f"{size}.json").write_text(json.dumps(search(size)))
    with (folder / f"{size}.csv").open("w", encoding="utf-8", newline="") as file:
        table = csv.DictWriter(file, ["query", *leads()[0]])
        table.writeheader()
        table.writerows(result | {"query": QUERY} for result in leads()[:size])


def command(sidelight: Any, line: str) -> float:
    return milliseconds(partial(sidelight.run, *line.split(), cwd=sidelight.home))


def request(sidelight: Any, method: str, path: str, body: Plain | None = None) -> float:
    return milliseconds(sidelight.ask, method, path, body and json.dumps(body).encode())


def restart(sidelight: Any) -> float:
    sidelight.stop()
    return milliseconds(partial(sidelight.serve, stderr=subprocess.DEVNULL))


def clustering_table() -> Iterator[str]:
    def by_size(name: str, timed: Callable[[int], float]) -> str:
        return row(name, *(usual(partial(timed, size)) for size in SIZES))

    def run(line: str) -> Callable[[int], float]:
        return lambda size: command(sidelight, line.format(size))

    def post(size: int) -> float:
        return request(sidelight, "POST", "/v1/cluster", search(size))

    def add_page(size: int) -> float:
        stored = first_page(next(numbers)) | search(size - 10)
        sidelight.ask("POST", "/v1/pages", stored)
        return request(
            sidelight, "POST", "/v1/pages", stored | {"results": leads()[size - 10 : size], "page": 2}
        )

    numbers = count()
    with installation() as sidelight:
        warm_up()
        for size in SIZES:
            write_files(sidelight.home, size)
        yield header("Results", *(f"{size:,}" for size in SIZES))
        yield by_size("Library, cold", lambda size: python(LIBRARY % f"{sidelight.home}/{size}.json"))
        yield by_size("Library, warm", lambda size: milliseconds(lambda: cluster(**search(size)).to_dict()))
        yield by_size("`sidelight cluster`, CSV to Markdown", run("cluster {}.csv --format markdown"))
        yield by_size("`sidelight cluster --method hac-average`", run("cluster {}.json --method hac-average"))
        yield by_size("`sidelight concepts`", run("concepts {}.json"))
        yield by_size("HTTP, cold", lambda size: restart(sidelight) + post(size))
        yield by_size("HTTP, warm", post)
        yield by_size("HTTP, the last ten added to a stored search", add_page)
        with dropping(sidelight) as drop:
            yield by_size("Workbench, a CSV file dropped", lambda size: drop(sidelight.home / f"{size}.csv"))


def history_cells(sidelight: Any) -> Iterator[tuple[str, str]]:
    def find(question: str) -> float:
        return request(sidelight, "GET", f"/v1/searches?{urlencode({'q': question})}")

    def add_page() -> float:
        return request(sidelight, "POST", "/v1/pages", first_page(next(numbers)))

    def forget() -> float:
        (newest,) = sidelight.ask("GET", "/v1/searches?limit=1")["searches"]
        return request(sidelight, "DELETE", f"/v1/searches/{newest['search']}")

    numbers = count(max(STORED))
    yield "A first page, cold", usual(lambda: restart(sidelight) + add_page())
    yield "A first page, warm", usual(add_page)
    yield "List the newest", usual(partial(find, ""))
    for name, question in QUESTIONS.items():
        yield f"Find {name}", usual(partial(find, question))
    yield "Forget one", usual(forget)
    yield "Export all with `sidelight history`", usual(partial(command, sidelight, "history --format jsonl"))


def history_table() -> Iterator[str]:
    columns = []
    for stored in STORED:
        with installation() as sidelight:
            store_pages(Home(sidelight.data), first_page, stored)
            columns.append(dict(history_cells(sidelight)))
    yield header("Stored searches", *(f"{stored:,}" for stored in STORED))
    yield from (row(name, *(column[name] for column in columns)) for name in columns[0])


main = table_command({"clustering": clustering_table, "history": history_table}, __doc__)


if __name__ == "__main__":
    main()
