import sys
from collections.abc import Iterator
from itertools import chain
from typing import TYPE_CHECKING

import click
from msgspec.structs import replace

from sidelight.cli._streams import write_output
from sidelight.files import json_line, printable

if TYPE_CHECKING:
    from sidelight.store.finding import Match
    from sidelight.store.history import History
    from sidelight.store.pages import PagedSearch

MOST_MATCHES = 5


@click.command()
@click.argument("words", nargs=-1)
@click.option(
    "--format",
    "chosen",
    type=click.Choice(["list", "jsonl"]),
    help="A list to read, or JSON Lines with every result. By default, the list on a terminal only.",
)
def command(words: tuple[str, ...], chosen: str | None) -> None:
    """Print the stored searches, or find a page in them.

    They come oldest first. With WORDS, only those come whose query or one result has them all, best first.
    """
    from contextlib import closing

    from sidelight.errors import SidelightError
    from sidelight.store.history import History
    from sidelight.store.home import Home

    as_list = chosen == "list" or (chosen is None and sys.stdout.isatty())
    question, found_none = " ".join(words).strip(), True
    with closing(History(Home())) as history:
        try:
            history.expire()
        except SidelightError as error:  # A full disk must not keep people from their history.
            click.echo(f"Old searches could not be removed. {error}", err=True)
        history.check()
        for search, matches in _found(history, question):
            found_none = False
            lines = [_line(search), *_match_lines(matches)] if as_list else [_exported(search)]
            write_output("\n".join(lines) + "\n")
        if damage := history.damage():
            click.echo(damage.message(), err=True)
    if as_list and found_none:
        click.echo("No stored search has these words." if question else "No searches are stored.", err=True)


def _found(history: "History", words: str) -> Iterator[tuple["PagedSearch", list["Match"]]]:
    from sidelight.store.finding import Question

    if not words:
        return ((search, []) for search in history.oldest_first())
    question = Question(words)
    found = question.best_first(chain.from_iterable(history.candidates(question)))
    return ((history.get(summary.search), summary.matches) for summary in found)


def _exported(search: "PagedSearch") -> str:
    """A search that can be clustered again, without the engine's opaque links."""
    results = [replace(result, link=None) for result in search.results()]
    head = {"id": search.id, "query": search.query, "engine": search.engine, "time": search.started}
    return json_line(head | {"results": results})


def _line(search: "PagedSearch") -> str:
    when = f"{search.started.astimezone():%Y-%m-%d %H:%M}"
    engine, query = printable(search.engine), printable(search.query)
    return f"{search.id}  {when}  {engine:<12}{len(search.results()):>6}  {query}"


def _match_lines(matches: list["Match"]) -> Iterator[str]:
    for match in matches[:MOST_MATCHES]:
        yield "    " + printable(f"#{match.rank} {match.title or match.snippet}")
        if address := match.url or match.link:
            yield f"        {printable(address)}"
    if len(matches) > MOST_MATCHES:
        yield f"    … {len(matches) - MOST_MATCHES} more"
