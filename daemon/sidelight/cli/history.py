import sys
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from typing import TYPE_CHECKING

import click
from msgspec.structs import replace

from sidelight.cli._streams import write_output
from sidelight.files import json_line, printable

if TYPE_CHECKING:
    from sidelight.store.finding import Finder, PageKind
    from sidelight.store.history import History
    from sidelight.store.pages import PagedSearch
    from sidelight.store.question import Question
    from sidelight.store.saved import SavedPage

MAX_MATCHES = 5
DAY = click.DateTime(["%Y-%m-%d"])
SEARCH_FORMATS = ["list", "jsonl"]


@click.command()
@click.argument("words", nargs=-1)
@click.option("--site", default="", help="Only pages on this site, such as example.org.")
@click.option("--since", type=DAY, metavar="YYYY-MM-DD", help="Only from this day on.")
@click.option("--until", type=DAY, metavar="YYYY-MM-DD", help="Only up to and including this day.")
@click.option("--opened", "kind", flag_value="opened", help="Print the pages that you opened instead.")
@click.option("--starred", "kind", flag_value="starred", help="Print the pages that you starred instead.")
@click.option(
    "--format",
    "chosen",
    type=click.Choice([*SEARCH_FORMATS, "markdown", "csv", "bookmarks"]),
    help="A list to read, or JSON Lines with every result. By default, the list on a terminal only. "
    "The others are for --opened and --starred.",
)
def command(
    words: tuple[str, ...],
    site: str,
    since: datetime | None,
    until: datetime | None,
    kind: "PageKind | None",
    chosen: str | None,
) -> None:
    """Print the stored searches, or find a page in them.

    They come oldest first. With WORDS, the best come first: opened and starred pages, then searches.
    Queries and those pages are also found by meaning.
    """
    from contextlib import closing

    from sidelight.errors import SidelightError
    from sidelight.store.history import History
    from sidelight.store.home import Home
    from sidelight.store.question import Question

    chosen = chosen or ("list" if sys.stdout.isatty() else "jsonl")
    if not kind and chosen not in SEARCH_FORMATS:
        raise click.UsageError(f"--format {chosen} needs --starred or --opened.")
    question = Question(" ".join(words), site, _local_midnight(since), _local_midnight(until, days_later=1))
    with closing(History(Home())) as history:
        try:
            history.expire()
        except SidelightError as error:  # A full disk must not keep people from their history.
            click.echo(f"Old searches could not be removed. {error}", err=True)
        history.check()
        found_any = _print(history, question, kind, chosen)
        if damage := history.damage():
            click.echo(damage.message(), err=True)
    if chosen == "list" and not found_any:
        is_filtered = since or until or not question.is_blank
        nothing = f"No pages are {kind}." if kind else "No searches are stored."
        click.echo("Nothing stored matches that." if is_filtered else nothing, err=True)


def _local_midnight(day: datetime | None, days_later: int = 0) -> datetime | None:
    try:
        return day and (day + timedelta(days_later)).astimezone()
    except (OverflowError, ValueError, OSError):
        raise click.UsageError("That day is out of range.") from None


def _print(history: "History", question: "Question", kind: "PageKind | None", chosen: str) -> bool:
    """Tells whether anything was printed."""
    from sidelight.store.finding import Finder
    from sidelight.store.page_exports import FORMATS

    finder = Finder(lambda step: step(history), question)
    if kind and chosen != "list":
        export = FORMATS[chosen]
        byte_order_mark = "\ufeff" if export.encoding == "utf-8-sig" and not sys.stdout.isatty() else ""
        write_output(byte_order_mark + export.write(finder.pages(kind), kind))
        return True
    lines: Iterable[str]
    if kind:
        lines = _page_lines(finder.pages(kind), kind)
    elif chosen == "list":
        lines = _list_lines(finder, question)
    else:
        lines = map(_json_line, _whole_searches(history, finder, question))
    printed = False
    for line in lines:
        write_output(line + "\n")
        printed = True
    return printed


def _whole_searches(history: "History", finder: "Finder", question: "Question") -> Iterator["PagedSearch"]:
    if question.is_blank:
        return (search for search in history.oldest_first() if question.covers(search.started))
    return filter(None, (history.stored(found.search) for found in finder.searches()))


def _json_line(search: "PagedSearch") -> str:
    """A search that can be clustered again, without the engine's opaque links."""
    results = [replace(result, link=None) for result in search.results()]
    head = {"id": search.id, "query": search.query, "engine": search.engine, "time": search.started}
    return json_line(head | {"results": results})


def _list_lines(finder: "Finder", question: "Question") -> Iterator[str]:
    if not question.is_blank:
        yield from _page_lines(finder.pages(), None)
    for search in reversed(list(finder.searches())) if question.is_blank else finder.searches():
        when = f"{search.time.astimezone():%Y-%m-%d %H:%M}"
        engine, query = printable(search.engine), printable(search.query)
        yield f"{search.search}  {when}  {engine:<12}{search.results:>6}  {query}"
        for match in search.matches[:MAX_MATCHES]:
            yield "    " + printable(f"#{match.rank} {match.title or match.snippet}")
            if address := match.url or match.link:
                yield f"        {printable(address)}"
        if len(search.matches) > MAX_MATCHES:
            yield f"    … {len(search.matches) - MAX_MATCHES} more"


def _page_lines(pages: list["SavedPage"], kind: "PageKind | None") -> Iterator[str]:
    from sidelight.store.page_exports import time_of, title_of

    for page in pages:
        state = ", ".join(name for name in ("opened", "starred") if getattr(page, name))
        yield f"{page.id}  {time_of(page, kind):%Y-%m-%d %H:%M}  {state:<18}  {title_of(page)}"
        yield "    " + printable(
            " · ".join(filter(None, [page.site, page.query and f"search: {page.query}"]))
        )
        if address := page.url or page.link:
            yield f"        {printable(address)}"
