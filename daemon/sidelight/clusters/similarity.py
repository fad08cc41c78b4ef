"""How alike results are, by their words and, if there is a model, by their meaning."""

import numpy as np

from sidelight.clusters import parameters
from sidelight.clusters.parameters import Style
from sidelight.clusters.sample import Embedding, Matrix, Sample
from sidelight.jit import Flags, Floats, Longs
from sidelight.model import unit

SHORT_TEXT_DOUBT = 0.2  # Pads each length with this much of the mean, so two words are not a perfect match.


def word_weights(sample: Sample, entries: Flags, style: Style) -> Floats:
    """For those entries of `sample.words`: TF-IDF, muted for words that most of their results have."""
    row, term, _, frequency, in_title, _ = (column[entries] for column in sample.words)
    results = np.count_nonzero(np.bincount(row))
    muting = (1 - np.bincount(term)[term] / (results + 1)) ** (2 * style.centring)
    weights = np.where(in_title, style.title, 1) * frequency**0.25 * sample.idf[term] * muting
    squares = np.bincount(row, weights**2)
    return np.asarray(weights / np.sqrt(squares + SHORT_TEXT_DOUBT * squares.sum() / max(results, 1))[row])


def word_similarity(sample: Sample, part: Longs, style: Style) -> Matrix:
    entries = sample.entries_of(sample.rows[part])
    row, term = sample.words.row[entries], sample.words.term[entries]
    shared = np.bincount(term)[term] > 1
    columns, column = np.unique(term[shared], return_inverse=True)
    vectors = np.zeros((len(part), len(columns)), np.float32)
    vectors[sample.rows[part].searchsorted(row[shared]), column] = word_weights(sample, entries, style)[
        shared
    ]
    similarity = vectors @ vectors.T
    np.fill_diagonal(similarity, 0)
    return similarity


def without_query(vectors: Matrix, embedding: Embedding) -> Matrix:
    """Every result is about the query, so that direction tells none apart."""
    return np.asarray(vectors - np.outer(vectors @ embedding.query, embedding.query))


def model_vectors(embedding: Embedding, part: Longs, style: Style) -> Matrix:
    both = style.title / 2 * embedding.headings[part] + embedding.bodies[part]
    vectors = without_query(unit(both), embedding)
    return unit(vectors - style.centring * vectors.mean(axis=0))


def similarity_of(sample: Sample, part: Longs, style: Style) -> Matrix:
    """Between the results at those places in the sample. The diagonal is 0."""
    similarity = word_similarity(sample, part, style)
    if sample.embedding:
        vectors = model_vectors(sample.embedding, part, style)
        similarity = style.words * similarity + (1 - style.words) * (vectors @ vectors.T)
    else:
        similarity *= parameters.WORDS_ALONE
    np.fill_diagonal(similarity, 0)
    return similarity


def fit(similarity: Matrix, groups: Flags) -> Matrix:
    """For each group and result, the mean similarity to the other members. Small groups are doubted."""
    members = groups.astype(np.float32)
    return np.asarray(members @ similarity / (members.sum(axis=1, keepdims=True) - members + 1))
