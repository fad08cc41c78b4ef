"""`sidelight cluster`"""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from sidelight.answer import Answer
from sidelight.cli._first_run import tell_of_first_run
from sidelight.cli._model_notice import tell_of_model
from sidelight.cli._searches import search_options, tell_how_read, with_options
from sidelight.cli._streams import STANDARD_STREAM, read_input, write_file, write_output
from sidelight.errors import InputError
from sidelight.files import FORMATS, printable, read_file
from sidelight.search import Search

TREE = "tree"
# Programs would fail to open text under these names.
_NOT_TEXT = {
    *(".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".numbers", ".docx", ".doc", ".odt", ".pdf"),
    *(".parquet", ".feather", ".pkl", ".sqlite", ".db", ".zip", ".gz", ".png"),
}


@click.command()
@click.argument("file", default=STANDARD_STREAM)
@click.option(
    "-f",
    "--format",
    type=click.Choice([TREE, *FORMATS], case_sensitive=False),
    help="A tree, unless the name given to --output ends as another format's does.",
)
@click.option("-o", "--output", type=click.Path(path_type=Path), help="Write to this file.")
@click.option(
    "--show",
    type=click.IntRange(0),
    default=3,
    show_default=True,
    help="How many results the tree lists under each label.",
)
@click.option("--all", "show_all", is_flag=True, help="List every result in the tree.")
@click.option(
    "--only", metavar="QUERY", help="Of a file's searches, cluster only those with this query or id."
)
@search_options
def command(
    file: str,
    format: str | None,
    output: Path | None,
    show: int,
    show_all: bool,
    only: str | None,
    query: str | None,
    columns: dict[str, str],
    path: str | None,
    **settings: Any,
) -> None:
    """Cluster the searches in FILE, or on standard input.

    Reads JSON, JSON Lines, CSV, TSV and XLSX, and says on standard error which fields it used. Where several
    lists or sheets could be the results, it names them for --path. Nothing is stored.
    """
    if output and str(output) == STANDARD_STREAM:
        output = None
    if output and output.suffix.lower() in _NOT_TEXT:
        raise click.UsageError(
            f"Sidelight does not write {output.suffix} files. Give --output a name that ends in .csv, "
            "which spreadsheets open, or in .json, .jsonl, .md or .txt."
        )
    tell_of_first_run()
    reading = read_file(*read_input(file), columns, path)
    searches = reading.searches
    own = {_plain(search.query) for index, search in enumerate(searches) if index not in reading.inferred}
    if only is not None:
        searches = _named(searches, only)
    elif query is not None and len(own - {""}) > 1:
        raise click.UsageError("--query would replace several different queries. To choose one, use --only.")
    searches = [with_options(search, query, settings) for search in searches]
    if output and output.exists() and file != STANDARD_STREAM and output.samefile(file):
        raise click.UsageError("--output would overwrite the input.")
    format = format or _format_of(output)
    if format == TREE:
        from sidelight.cli._tree import write_trees

        terminal = not output and sys.stdout.isatty()
        pieces = write_trees(_answers(searches), None if show_all else show, terminal)
    else:
        pieces = FORMATS[format].write(_answers(searches))
    if output:
        write_file(output, pieces, "utf-8" if format == TREE else FORMATS[format].encoding)
    else:
        for piece in pieces:
            write_output(piece)
    tell_how_read(reading, query)


def _named(searches: list[Search], name: str) -> list[Search]:
    named = [
        search
        for search in searches
        if _plain(search.query) == _plain(name) or (search.id is not None and str(search.id) == name)
    ]
    if not named:
        raise InputError(f"No search has the query or id {printable(name)!r}.")
    return named


def _plain(query: str) -> str:
    return printable(query).casefold()


def _format_of(output: Path | None) -> str:
    suffix = output.suffix.lower() if output else None
    return next((name for name, format in FORMATS.items() if format.suffix == suffix), TREE)


def _answers(searches: list[Search]) -> Iterator[Answer]:
    from sidelight.pipeline import answer_search

    return (tell_of_model(answer_search(search)) for search in searches)
