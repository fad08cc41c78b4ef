"""How well each result fits the words that a searcher typed, and the features of that score."""

import numpy as np

from sidelight.clusters.sample import Matrix
from sidelight.clusters.similarity import Space
from sidelight.clusters.terms import having_all
from sidelight.clusters.weights import Feature
from sidelight.jit import Floats
from sidelight.model import Vectors, unit
from sidelight.text.lookup import UNSEEN, terms_of

UNSEEN_WEIGHT = 2.0  # In place of the IDF of a word that no result has.


class Wanting:
    """Arrays are by result of the space."""

    def __init__(self, space: Space, text: str) -> None:
        self.space = space
        sample, embedding = space.sample, space.sample.embedding
        vocabulary = sample.analysis.vocabulary
        # The search's own vectors are stored with it, and what is typed must not be.
        own = embedding._replace(vectors=embedding.vectors and Vectors(embedding.vectors.encoder, {}))
        self.direction: Matrix = embedding.directions_of(own.of([text.lower()]))[0]
        self.terms = [term for term in terms_of([text], vocabulary)[0] if term not in vocabulary.query]
        weights = np.array([UNSEEN_WEIGHT if term == UNSEEN else sample.idf[term] for term in self.terms])
        says, in_title = having_all(sample, [frozenset({term}) for term in self.terms])
        self.says: Floats = weights @ says / max(weights.sum(), 1)
        self.in_title: Floats = weights @ in_title / max(weights.sum(), 1)


def cosine(wanting: Wanting) -> Matrix:
    return wanting.space.vectors @ wanting.direction


def title_or_snippet_cosine(wanting: Wanting) -> Matrix:
    """The higher of the two, since either alone can show that a page fits."""
    embedding = wanting.space.sample.embedding
    fields = [embedding.without_query(vectors) for vectors in (embedding.headings, embedding.bodies)]
    centred = [unit(vectors - vectors.mean(axis=0)) for vectors in fields]
    return np.asarray(np.max([vectors @ wanting.direction for vectors in centred], axis=0))


def density(wanting: Wanting) -> Matrix:
    """A result in a dense region is similar to many, so its similarity says less."""
    return wanting.space.density


def share_of_the_words(wanting: Wanting) -> Floats:
    return wanting.says


def has_any_word(wanting: Wanting) -> Floats:
    return np.sign(wanting.says)


def neighbours_cosine(wanting: Wanting) -> Matrix:
    return wanting.space.over_neighbours(cosine(wanting))


def neighbours_words(wanting: Wanting) -> Matrix:
    return wanting.space.over_neighbours(wanting.says.astype(np.float32))


def share_in_the_title(wanting: Wanting) -> Floats:
    return wanting.in_title


def words_are_common(wanting: Wanting) -> Floats:
    """Words that many results have say less of each."""
    return np.asarray(wanting.says * wanting.says.mean())


FEATURES: list[Feature[Wanting]] = [
    cosine,
    title_or_snippet_cosine,
    density,
    share_of_the_words,
    share_in_the_title,
    has_any_word,
    neighbours_cosine,
    neighbours_words,
    words_are_common,
]
