"""From what a file holds to a weighted formal context, with the names that people know its objects by."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sidelight.cli._streams import read_input
from sidelight.concepts import Context
from sidelight.files.context_weights import read_weights
from sidelight.files.contexts import CrossTable
from sidelight.jit import Floats
from sidelight.pipeline.ranking import rank_order
from sidelight.search import Search
from sidelight.text.analysis import analyse
from sidelight.text.context import context_of


class Named(NamedTuple):
    context: Context
    objects: list[str]
    query: str | None = None
    ranks: list[int] | None = None


def of_table(table: CrossTable) -> Named:
    """Attributes keep the file's order, and those that no object has count too."""
    numbers = {name: number for number, name in enumerate(table.attributes)}
    attributes = np.array([numbers[name] for row in table.rows for name in row], np.int32)
    starts = np.cumsum([0, *map(len, table.rows)])
    weights = np.ones(len(table.objects)), np.ones(len(numbers))
    return Named(Context.from_arrays(starts, attributes, *weights, table.attributes), table.objects)


def of_search(search: Search, paper: bool, frequencies: tuple[int, int] | None) -> Named:
    """The sidebar's context, with words and phrases spelt as they first appear. The paper has no phrases."""
    results, ranks, _ = rank_order(search.results)
    analysis = analyse(results, search.query, whole=True)
    context = context_of(analysis, ranks, np.arange(len(results)))
    (starts, attributes, by_object), by_attribute = context.objects, context.attributes.weights
    holders, first_occurrences = context.attributes.sizes(), analysis.occurrences.first[list(context.names)]
    if paper:
        last, is_word = max(ranks, default=1), analysis.occurrences.length[first_occurrences] == 1
        by_object, by_attribute = (
            (last + 1 - np.array(ranks)) / last,
            np.log(len(results) / holders) * is_word,
        )
    least, most = frequencies or (1, len(results))
    kept = (by_attribute > 0) & (least <= holders) & (holders <= most)
    context = Context.from_arrays(
        np.append(0, kept[attributes].cumsum())[starts],
        (kept.cumsum() - 1)[attributes[kept[attributes]]],
        by_object,
        by_attribute[kept],
        list(map(analysis.written, first_occurrences[kept])),
    )
    return Named(context, [r.url or r.title or r.snippet or "" for r in results], search.query, ranks)


def with_weights(named: Named, object_file: str | None, attribute_file: str | None) -> Named:
    (starts, attributes, by_object), names = named.context.objects, named.context.names
    by_object = _read(object_file, named.objects, by_object)
    by_attribute = _read(attribute_file, names, named.context.attributes.weights)
    return named._replace(context=Context.from_arrays(starts, attributes, by_object, by_attribute, names))


def _read(path: str | None, names: Sequence[str], defaults: Floats) -> Floats:
    return defaults if path is None else np.array(read_weights(*read_input(path), names, defaults.tolist()))
