"""How alike results are, by their words and by the sentence model's vectors.

A similarity is a cosine, less what all the results share: about 0 for a chance pair, and 0.3 for two pages
on one point.
"""

from functools import cached_property

import numpy as np

from sidelight.clusters.sample import Matrix, Sample
from sidelight.jit import Flags, Floats, Longs
from sidelight.model import unit
from sidelight.model.blends import Blend

NEIGHBOURS = 5
LENGTH_PADDING = 0.2  # Of the mean squared length, added to each, so that two words are no perfect match.
WORDS_ALONE_SCALE = 2.0  # Brings the similarity of words alone up to the scale that it has with the model.


class Space:
    """Compares the results at the places `part` of the sample. Its matrices have a row for each of them."""

    def __init__(self, sample: Sample, part: Longs, blend: Blend) -> None:
        self.sample, self.part, self.blend = sample, part, blend

    @cached_property
    def vectors(self) -> Matrix:
        embedding = self.sample.embedding
        both = self.blend.title / 2 * embedding.headings[self.part] + embedding.bodies[self.part]
        vectors = embedding.without_query(unit(both))
        return unit(vectors - self.blend.centring * vectors.mean(axis=0))

    @cached_property
    def word_similarity(self) -> Matrix:
        sample, rows = self.sample, self.sample.rows[self.part]
        entries = sample.entries_of(rows)
        row, term = sample.words.row[entries], sample.words.term[entries]
        is_shared = np.bincount(term)[term] > 1
        columns, column = np.unique(term[is_shared], return_inverse=True)
        weights = np.zeros((len(rows), len(columns)), np.float32)
        weights[rows.searchsorted(row[is_shared]), column] = tf_idf(sample, entries, self.blend)[is_shared]
        similarity = weights @ weights.T
        np.fill_diagonal(similarity, 0)
        return similarity

    @cached_property
    def similarity(self) -> Matrix:
        """The diagonal is 0."""
        if not self.sample.embedding.vectors:
            return WORDS_ALONE_SCALE * self.word_similarity
        words = self.blend.words
        similarity = words * self.word_similarity + (1 - words) * (self.vectors @ self.vectors.T)
        np.fill_diagonal(similarity, 0)
        return np.asarray(similarity)

    @cached_property
    def neighbours(self) -> Matrix:
        """Each result's similarity to its nearest neighbours, and 0 for the other results."""
        count = min(NEIGHBOURS, len(self.part))
        least = np.partition(self.similarity, -count, axis=1)[:, -count, None]
        return np.where(self.similarity >= np.maximum(least, 0), self.similarity, 0)

    @cached_property
    def density(self) -> Matrix:
        """Each result's mean similarity to its nearest neighbours. A stray has little."""
        return np.asarray(self.neighbours.sum(axis=1) / NEIGHBOURS)

    def over_neighbours(self, values: Matrix) -> Matrix:
        """For each row of values by result: each result's neighbours' mean, weighted by their similarity."""
        return np.asarray(values @ self.neighbours.T / (self.neighbours.sum(axis=1) + 0.1))

    def similarity_to(self, groups: Flags) -> Matrix:
        """By group and result: the mean similarity to the group's other members.

        Adding 1 to the denominator shrinks small groups' means.
        """
        members = groups.astype(np.float32)
        others = members.sum(axis=1, keepdims=True) - members
        return np.asarray(members @ self.similarity / (others + 1))


def tf_idf(sample: Sample, entries: Flags, blend: Blend) -> Floats:
    """For those entries of `sample.words`, normalised by result. Words that most results have are damped."""
    row, term, _, frequency, in_title, _ = (column[entries] for column in sample.words)
    results = np.count_nonzero(np.bincount(row))
    damping = (1 - np.bincount(term)[term] / (results + 1)) ** (2 * blend.centring)
    weights = np.where(in_title, blend.title, 1) * frequency**0.25 * sample.idf[term] * damping
    squares = np.bincount(row, weights**2)
    return np.asarray(weights / np.sqrt(squares + LENGTH_PADDING * squares.sum() / max(results, 1))[row])
