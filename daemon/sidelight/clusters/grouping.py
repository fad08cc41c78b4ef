"""From a search's concepts to its groups and to the worth of its pages: the order of this package's steps."""

from typing import NamedTuple

from sidelight.answer import Kind
from sidelight.clusters.concepts import Concepts
from sidelight.clusters.finds import worth_of
from sidelight.clusters.names import Names
from sidelight.clusters.outline import Outline, outline_of
from sidelight.clusters.pages import Pages
from sidelight.clusters.sample import Matrix, Sample
from sidelight.clusters.weights import WORDS_ALONE, Weights, weights_named


class Grouping(NamedTuple):
    weights: Weights
    outline: Outline
    pages: Pages
    worth: Matrix


def grouping_of(
    sample: Sample, concepts: Concepts, names: Names, kinds: list[Kind | None], granularity: int
) -> Grouping | None:
    """None where there are no two results to compare."""
    if len(sample.rows) < 2:
        return None
    vectors = sample.embedding.vectors
    weights = weights_named(vectors.encoder.model.weights if vectors else WORDS_ALONE)
    outline = outline_of(sample, concepts, names, weights, granularity)
    pages = Pages(outline.scored, kinds)
    return Grouping(weights, outline, pages, worth_of(pages, weights.find))
