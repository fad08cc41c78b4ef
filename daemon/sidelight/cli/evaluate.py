"""`sidelight evaluate`"""

import json
from typing import TYPE_CHECKING, Any

import click

from sidelight.cli._first_run import tell_of_first_run
from sidelight.cli._model_notice import tell_of_model
from sidelight.cli._searches import search_options, tell_how_read, with_options
from sidelight.cli._streams import STANDARD_STREAM, read_input, write_output
from sidelight.errors import InputError
from sidelight.files import printable, read_file
from sidelight.search import Search

if TYPE_CHECKING:
    from sidelight.evaluation import Scores, Truth

HEADINGS = {
    "clusters": "Clusters",
    "bcubed_precision": "BCubed P",
    "bcubed_recall": "BCubed R",
    "bcubed_f": "BCubed F",
    "sd_precision": "P(S,D)",
    "sd_recall": "R(S,D)",
    "sd_f": "F(S,D)",
}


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
@click.option(
    "--all", "every_measure", is_flag=True, help="Show the measures of labels, finds and kinds of source too."
)
@search_options
def command(
    file: str,
    labels: str | None,
    format: str,
    every_measure: bool,
    query: str | None,
    columns: dict[str, str],
    path: str | None,
    **settings: Any,
) -> None:
    """Score the clusters of FILE against known topics.

    Gives BCubed precision, recall and F, and the F(S,D) of Chen et al.; with --all or in JSON, also the
    adjusted Rand index and measures of the labels, finds and kinds of source. The topics are each result's
    `topics` field, or come from LABELS, which has a line such as {"id": "a", "labels": [["cat"], ["car"]]}
    for each search. Without --k, a method of Chen et al. makes as many clusters as there are topics.
    """
    # These load SciPy, which `sidelight --help` should not wait for.
    from sidelight.evaluation import MEASURES, mean_scores
    from sidelight.files.topics import read_labelled, read_labellings

    tell_of_first_run()
    if labels is None:
        reading, labelled = read_labelled(*read_input(file), columns, path)
    else:
        reading = read_file(*read_input(file), columns, path)
        labelled = read_labellings(*read_input(labels), reading.searches)
    labelled = [each for each in labelled if any(each.truth.topics)]
    if not labelled:
        raise InputError("No result has a topic. Add a `topics` column, or name a file of labels.")
    searches = [with_options(search, query, settings) for search, _ in labelled]
    rows = [(search, _scores(search, truth)) for search, (_, truth) in zip(searches, labelled, strict=True)]
    means = mean_scores(scores for _, scores in rows)
    if format == "json":
        each = [{"id": search.id, "query": search.query, **scores} for search, scores in rows]
        write_output(json.dumps({"searches": each, "mean": means}, indent=2) + "\n")
    else:
        named = [(search.query or str(search.id or ""), scores) for search, scores in rows]
        headings = {measure: measure for measure in ("clusters", *MEASURES)} if every_measure else HEADINGS
        write_output(_table(headings, [*named, ("(mean)", means)] if len(rows) > 1 else named))
    tell_how_read(reading, query)


def _scores(search: Search, truth: "Truth") -> "Scores":
    from sidelight.chen.measures import bcubed, matched, memberships
    from sidelight.evaluation import score
    from sidelight.pipeline import answer_search

    if search.settings.method != "sidelight" and search.settings.k is None:
        search = with_options(search, None, {"k": len(set[str]().union(*truth.topics))})
    answer = tell_of_model(answer_search(search))
    found = memberships(answer.clusters, len(truth.topics))
    scores: Scores = {"clusters": len(answer.clusters)}
    for name, measure in (("bcubed", bcubed), ("sd", matched)):
        own = measure(found, truth.topics)
        scores |= {f"{name}_precision": own.precision, f"{name}_recall": own.recall, f"{name}_f": own.f}
    return scores | score(answer, truth)


def _table(headings: dict[str, str], rows: list[tuple[str, "Scores"]]) -> str:
    lines = ["  ".join([*(f"{heading:>8}" for heading in headings.values()), "Search"])]
    for name, scores in rows:
        cells = [f"{_figure(measure, scores[measure]):>8}" for measure in headings]
        lines.append("  ".join([*cells, printable(name)]).rstrip())
    return "\n".join(lines) + "\n"


def _figure(measure: str, value: float | None) -> str:
    if value is None:
        return "-"
    return str(round(value, 1)) if measure == "clusters" else f"{value:.3f}"
