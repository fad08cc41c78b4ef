"""`sidelight concepts`"""

from itertools import islice
from typing import Any

import click

from sidelight.cli._first_run import tell_of_first_run
from sidelight.cli._searches import path_option, tell_how_read
from sidelight.cli._streams import STANDARD_STREAM, read_input, write_output
from sidelight.files.contexts import KINDS, CrossTable, read_context

# With uniform weights, any shared attribute: a small context may have nothing at the library's δ.
TOP_DELTA = 1.0


@click.command()
@click.argument("file", default=STANDARD_STREAM)
@click.option("-n", "--n", type=click.IntRange(1), help="How many concepts, if not the Top 30.")
@click.option(
    "-d",
    "--delta",
    type=click.FloatRange(0),
    help=f"The least weight of an intent: {TOP_DELTA:g} by default, and 0 with --all.",
)
@click.option("--ties", is_flag=True, help="Also list the concepts that tie with the N-th.")
@click.option("--all", "every", is_flag=True, help="List every concept.")
@click.option("--object-weights", metavar="FILE", help="An object and its weight on each line.")
@click.option("--attribute-weights", metavar="FILE", help="An attribute and its weight on each line.")
@click.option("--paper", is_flag=True, help="Weigh results linearly by rank, and words by IDF in the search.")
@click.option(
    "--df",
    type=(click.IntRange(1), click.IntRange(1)),
    metavar="LEAST MOST",
    help="Use only the words that so many of a search's results have.",
)
@click.option("--input", "kind", type=click.Choice(KINDS), help="The file's format, if it is not clear.")
@path_option
@click.option("-f", "--format", type=click.Choice(["text", "jsonl"]), default="text", show_default=True)
@click.option(
    "--direction",
    type=click.Choice(["auto", "extent", "intent"]),
    default="auto",
    show_default=True,
    help="Which side the search grows. It changes only the time taken.",
)
@click.option(
    "--budget", type=click.FloatRange(0), help="Stop after this much work. 1e9 takes a few seconds."
)
def command(
    file: str,
    kind: str | None,
    path: str | None,
    format: str,
    every: bool,
    object_weights: str | None,
    attribute_weights: str | None,
    paper: bool,
    df: tuple[int, int] | None,
    **options: Any,
) -> None:
    """Find the Top-N formal concepts of FILE, or of standard input.

    Reads Burmeister .cxt, itemsets with one object a line, CSV cross tables, and searches.
    """
    if every and (options["n"] or options["ties"]):
        raise click.UsageError("--all lists every concept, so -n and --ties do not go with it.")
    if df and df[0] > df[1]:
        raise click.UsageError("--df takes the least frequency first.")
    read = read_context(*read_input(file), kind, path)
    if isinstance(read, CrossTable) and (paper or df):
        raise click.UsageError("--paper and --df are for searches, and this file is not one.")

    from sidelight.cli import _contexts
    from sidelight.cli._concept_output import as_json_lines, as_text, progress_report
    from sidelight.concepts import all_concepts, top_concepts

    tell_of_first_run()
    given = {name: value for name, value in options.items() if value is not None and value is not False}
    if not every:
        given.setdefault("delta", TOP_DELTA)
    if isinstance(read, CrossTable):
        contexts = [_contexts.of_table(read)]
    else:
        contexts = [_contexts.of_search(search, paper, df) for search in read.searches]
    for at, unweighted in enumerate(contexts):
        named = _contexts.with_weights(unweighted, object_weights, attribute_weights)
        with progress_report() as progress:
            found = (all_concepts if every else top_concepts)(named.context, **given, progress=progress)
        if at and format == "text":
            write_output("\n")
        pieces = (as_text if format == "text" else as_json_lines)(named, found)
        while batch := "".join(islice(pieces, 100)):
            write_output(batch)
        if not found.exact:
            click.echo("The budget ran out: these are the best found so far.", err=True)
        elif not found:
            click.echo(f"No concept has an intent that weighs {found.question.delta:g} or more.", err=True)
    if not isinstance(read, CrossTable):
        tell_how_read(read, None)
