"""What the benchmarks of the interfaces run on, and how they time."""

import random
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import click

from measuring import Plain, figure, milliseconds, reuters_stories
from sidelight import model
from support.browser_session import installed

LEAD_WORDS = 30
MOST_RUNS, ENOUGH_MS = 5, 2_000


@cache
def leads() -> list[Plain]:
    """The openings of Reuters stories, as results."""
    results = [
        {
            "title": story["title"].title(),
            "snippet": " ".join(story["text"].split()[:LEAD_WORDS]),
            "url": f"https://news{story['id'] % 97}.example/{story['id']}",
        }
        for story in reuters_stories()
    ]
    return random.Random(0).sample(results, len(results))


def as_read(results: list[Plain]) -> list[Plain]:
    """With the fields that the extension sends."""
    return [{key: result.get(key) or "" for key in ("title", "snippet", "url")} for result in results]


@contextmanager
def installation() -> Iterator[Any]:
    """A Sidelight that is set up in a home folder of its own."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder, installed(Path(folder)) as sidelight:
        if not model.load():
            raise click.ClickException(f"This needs the sentence model. {model.status().reason}")
        yield sidelight


def python(code: str) -> float:
    return milliseconds(subprocess.check_call, [sys.executable, "-c", code])


def usual(timed: Callable[[], float]) -> str:
    """The median of a few runs, or one run that is slow."""
    times = [timed()]
    while len(times) < MOST_RUNS and sum(times) < ENOUGH_MS:
        times.append(timed())
    return figure(median(times))
