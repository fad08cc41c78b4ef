"""The daemon's cold start and its memory, each beside its target. Linux only."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import Any

import click

sys.path.insert(0, str(Path(__file__).parents[2] / "tests"))

from interfaces_data import as_read, installation, python
from measuring import Plain, header, print_lines, read, resident_mebibytes, row
from sidelight.model import MULTILINGUAL
from sidelight.server.memory import TRIM_SECONDS

MEMORY_TARGET = "≤ 300 MiB"
PRIVATE_EVERY = 10


def first_answer(sidelight: Any, search: Plain) -> float:
    """Milliseconds from starting the native host, as a browser does, to the answer for a page of ten."""
    sidelight.stop()
    began = time.perf_counter()
    with sidelight.native_port() as port:
        sidelight.post_page(search["query"], as_read(search["results"][:10]), address=port.connect())
        return (time.perf_counter() - began) * 1000


def cold_start(sidelight: Any, runs: int) -> Iterator[str]:
    """It takes turns with the import, so that a busy moment slows both."""
    searches = read("labelled/ambient")[:runs]
    times = [(python("import numba"), first_answer(sidelight, search)) for search in searches]
    numba, answer = map(median, zip(*times, strict=True))
    result = f"{answer / numba:.1f}× `import numba` ({answer / 1000:.2f} s)"
    yield row("Browser asks, daemon cold, first answer", result, "≤ 3.6×")


def memory(sidelight: Any, total: int) -> Iterator[str]:
    def at_rest() -> str:
        time.sleep(TRIM_SECONDS * 1.2)
        return f"{resident_mebibytes(sidelight.address['pid']):.0f} MiB"

    def post_all(searches: list[Plain]) -> list[Plain]:
        return [sidelight.post_page(each["query"], as_read(each["results"][:100])) for each in searches]

    searches = read("lists/english")
    sidelight.stop()
    sidelight.serve(stderr=subprocess.DEVNULL)
    post_all(searches)
    yield row("Memory after searches in English", at_rest(), MEMORY_TARGET)
    for number in range(1, total + 1):
        search = searches[number % len(searches)]
        # Words that no other search has would make any table of words grow.
        results = [r | {"title": f"{r['title']} {os.urandom(4).hex()}"} for r in search["results"][:10]]
        private = number % PRIVATE_EVERY == 0
        sidelight.post_page(search["query"], as_read(results), scope=str(number), private=private)
        if number in (total // 5, total):
            yield row(f"After {number:,} more searches", at_rest(), MEMORY_TARGET)
    models = {answer["model"] for answer in post_all(read("lists/other-languages"))}
    which = "both models" if MULTILINGUAL.name in models else "the English model only"
    yield row(f"After searches in other languages, with {which}", at_rest(), "")


@click.command(help=__doc__)
@click.option("--runs", default=11, show_default=True, type=click.IntRange(1, 22), help="Cold starts.")
@click.option("--searches", default=1_000, show_default=True, help="Searches over which memory is watched.")
def main(runs: int, searches: int) -> None:
    with installation() as sidelight:
        print(header("Measure", "Result", "Target"))
        print(*cold_start(sidelight, runs), flush=True)
        print_lines(memory(sidelight, searches))


if __name__ == "__main__":
    main()
