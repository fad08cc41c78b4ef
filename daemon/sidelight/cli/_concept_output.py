"""Concepts as text or JSON Lines, and the progress of their search."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import pairwise

import click

from sidelight.cli._contexts import Named
from sidelight.concepts import TopConcepts
from sidelight.files import json_line, printable

SECONDS_BETWEEN_REPORTS = 2


def as_text(named: Named, found: TopConcepts) -> Iterator[str]:
    """A search's members come a line each with their ranks, as in Figure 7 of Okubo and Haraguchi."""
    objects, attributes = list(map(printable, named.objects)), list(map(printable, named.context.names))
    if named.ranks is not None:
        objects = [f"[{rank}] {name}" for rank, name in zip(named.ranks, objects, strict=True)]
        yield f"Search: {printable(named.query or '') or '(no query)'}\n\n"
    between = ", " if named.ranks is None else "\n           "
    for place, (extent, intent, extent_value, intent_value) in enumerate(_parts(found), 1):
        yield (
            f"{place}. extent value {extent_value:.10g}, intent value {intent_value:.10g}\n"
            f"   Intent: {', '.join([attributes[number] for number in intent]) or '(none)'}\n"
            f"   Extent: {between.join([objects[index] for index in extent]) or '(none)'}\n"
        )


def as_json_lines(named: Named, found: TopConcepts) -> Iterator[str]:
    for extent, intent, extent_value, intent_value in _parts(found):
        concept = {
            "extent": [named.objects[index] for index in extent],
            "intent": [named.context.names[number] for number in intent],
            "extent_value": extent_value,
            "intent_value": intent_value,
            "exact": found.exact,
        }
        if named.ranks is not None:
            concept |= {"query": named.query, "ranks": [named.ranks[index] for index in extent]}
        yield json_line(concept) + "\n"


def _parts(found: TopConcepts) -> Iterator[tuple[list[int], list[int], float, float]]:
    extents = (found.extent_objects[start:end].tolist() for start, end in pairwise(found.extent_starts))
    intents = (found.intent_attributes[start:end].tolist() for start, end in pairwise(found.intent_starts))
    return zip(extents, intents, found.extent_values.tolist(), found.intent_values.tolist(), strict=True)


@contextmanager
def progress_report() -> Iterator[Callable[[float], None]]:
    """On standard error: one line that a terminal keeps rewriting, or else a line now and then."""
    terminal, started, reports = sys.stderr.isatty(), None, 0

    def report(share: float) -> None:
        nonlocal started, reports
        started = started or time.monotonic()
        seconds = time.monotonic() - started
        if seconds >= (reports + 1) * SECONDS_BETWEEN_REPORTS:
            reports = int(seconds // SECONDS_BETWEEN_REPORTS)
            line = f"Searching for {seconds:.0f} s: {share:.0%} of the branches begun. Ctrl-C stops."
            click.echo(f"\r{line}" if terminal else line, err=True, nl=not terminal)

    try:
        yield report
    finally:
        if terminal and reports:
            click.echo(err=True)
