"""What the benchmarks share: outside data, the yardstick, timing and Markdown tables."""

import gzip
import json
import re
import runpy
import sys
import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from datetime import timedelta
from functools import cache
from pathlib import Path
from typing import Any
from zlib import crc32

import click

from sidelight.search import checked
from sidelight.store.history import History
from sidelight.store.home import Home
from sidelight.store.pages import Page

sys.path.insert(0, str(Path(__file__).parents[2] / "tests"))

from support import outside_data

Plain = dict[str, Any]


def shared(name: str) -> Path:
    path: Path = outside_data.FOLDER / name
    if not path.exists():
        raise click.ClickException(f"This {outside_data.missing(name)}.")
    return path


def read(name: str) -> list[Plain]:
    return [json.loads(line) for line in shared(f"data/{name}.jsonl").read_bytes().splitlines()]


def query_key(query: str) -> int:
    """Splits go by this, so that two lists for one query are never on two sides."""
    return crc32(query.casefold().encode())


def is_set_aside(query: str) -> bool:
    """True for a third of the searches, to which nothing is fitted."""
    return query_key(query) % 3 == 0


def reuters_stories(path: Path | None = None) -> list[Plain]:
    with gzip.open(path or shared("data/reuters21578.jsonl.gz")) as lines:
        return [json.loads(line) for line in lines]


@cache
def yardstick() -> Callable[[Plain], object]:
    """The fixed piece of work, on a search, that is the unit of Carrot2's times."""
    work: Callable[[Plain], object] = runpy.run_path(str(shared("yardstick.py")))["count_words"]
    return work


def milliseconds(work: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    work(*arguments)
    return (time.perf_counter() - start) * 1000


def resident_mebibytes(pid: int) -> float:
    (kibibytes,) = re.findall(r"VmRSS:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(kibibytes) / 1024


def store_pages(home: Home, page: Callable[[int], Plain], total: int) -> None:
    """A history of `total` searches of one page each, spread over four weeks."""
    with closing(History(home)) as history:
        for number in range(total):
            draft = history.draft(checked(page(number), Page))
            draft.started -= timedelta(weeks=4) * (1 - number / total)
            history.keep(draft)


def figure(number: float) -> str:
    return f"{number:.3g}" if number < 100 else f"{number:,.0f}"


def row(*cells: object) -> str:
    return f"| {' | '.join(figure(cell) if isinstance(cell, float) else str(cell) for cell in cells)} |"


def header(*names: str) -> str:
    return f"{row(*names)}\n{'|---' * len(names)}|"


def print_lines(lines: Iterable[str]) -> None:
    for line in lines:
        print(line, flush=True)
    print()


def table_command(tables: Mapping[str, Callable[[], Iterable[str]]], description: str) -> click.Command:
    """A command that prints the tables named in its arguments, or all of them."""

    @click.command(help=description)
    @click.argument("names", metavar=f"[{'|'.join(tables)}]...", nargs=-1, type=click.Choice(list(tables)))
    def command(names: tuple[str, ...]) -> None:
        for name in names or tables:
            print_lines(tables[name]())

    return command
