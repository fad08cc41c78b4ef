"""`sidelight evaluate`"""

import json
from statistics import mean
from typing import Any

import click

from sidelight.cli._first_run import tell_of_first_run
from sidelight.cli._model_notice import tell_of_model
from sidelight.cli._searches import search_options, tell_how_read, with_options
from sidelight.cli._streams import STANDARD_STREAM, read_input, write_output
from sidelight.errors import InputError
from sidelight.files import printable, read_file
from sidelight.files.topics import Labelled, read_labelled, read_labellings

HEADINGS = {
    "clusters": "Clusters",
    "bcubed_precision": "BCubed P",
    "bcubed_recall": "BCubed R",
    "bcubed_f": "BCubed F",
    "sd_precision": "P(S,D)",
    "sd_recall": "R(S,D)",
    "sd_f": "F(S,D)",
}

Figures = dict[str, float]


@click.command()
@click.argument("file", default=STANDARD_STREAM)
@click.argument("labels", required=False)
@click.option(
    "-f",
    "--format",
    type=click.Choice(["table", "json"], case_sensitive=False),
    default="table",
    show_default=True,
    help="For people, or for programs.",
)
@search_options
def command(
    file: str,
    labels: str | None,
    format: str,
    query: str | None,
    columns: dict[str, str],
    path: str | None,
    **settings: Any,
) -> None:
    """Score the clusters of FILE against known topics.

    Gives BCubed precision, recall and F, and the F(S,D) of Chen et al. The topics are each result's
    `topics` field, or come from LABELS, which has a line such as {"id": "a", "labels": [["cat"], ["car"]]}
    for each search. Without --k, a method of Chen et al. makes as many clusters as there are topics.
    """
    tell_of_first_run()
    if labels is None:
        reading, labelled = read_labelled(*read_input(file), columns, path)
    else:
        reading = read_file(*read_input(file), columns, path)
        labelled = read_labellings(*read_input(labels), reading.searches)
    labelled = [Labelled(with_options(search, query, settings), own) for search, own in labelled if any(own)]
    if not labelled:
        raise InputError("No result has a topic. Add a `topics` column, or name a file of labels.")
    rows = [(search, _figures(Labelled(search, topics))) for search, topics in labelled]
    means = {name: mean(figures[name] for _, figures in rows) for name in HEADINGS}
    if format == "json":
        each = [{"id": search.id, "query": search.query, **figures} for search, figures in rows]
        write_output(json.dumps({"searches": each, "mean": means}, indent=2) + "\n")
    else:
        named = [(search.query or str(search.id or ""), figures) for search, figures in rows]
        write_output(_table([*named, ("(mean)", means)] if len(rows) > 1 else named))
    tell_how_read(reading, query)


def _figures(labelled: Labelled) -> Figures:
    from sidelight.chen.measures import bcubed, matched, memberships
    from sidelight.pipeline import answer_search

    search, topics = labelled
    if search.settings.method != "sidelight" and search.settings.k is None:
        search = with_options(search, None, {"k": len(set[str]().union(*topics))})
    clusters = tell_of_model(answer_search(search)).clusters
    found = memberships(clusters, len(topics))
    scores = bcubed(found, topics), matched(found, topics)
    figures = [len(clusters), *(figure for score in scores for figure in (*score, score.f))]
    return dict(zip(HEADINGS, figures, strict=True))


def _table(rows: list[tuple[str, Figures]]) -> str:
    lines = ["  ".join([*(f"{heading:>8}" for heading in HEADINGS.values()), "Search"])]
    for name, figures in rows:
        clusters, *scores = figures.values()
        cells = [f"{round(clusters, 1):8}", *(f"{score:8.3f}" for score in scores), printable(name)]
        lines.append("  ".join(cells).rstrip())
    return "\n".join(lines) + "\n"
