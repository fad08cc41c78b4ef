"""The results that are compared with each other: all of an ordinary search, and a bounded part of a long one.

This package counts results in three ways, each in order of rank:

- a *row* is an index in the whole list;
- a *place* is an index in the sample, which leaves out repeats;
- a *part* is a list of places, such as one group's. A `Space` numbers its results by their position in it.
"""

from collections.abc import Sequence
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from sidelight.clusters import limits
from sidelight.clusters.repeats import find_repeats
from sidelight.jit import Flags, Floats, Longs
from sidelight.model import Vectors, unit
from sidelight.model.blends import USUAL_BLENDS, Blends
from sidelight.model.topics import NO_TOPICS, Topics, topics_for
from sidelight.text.analysis import Analysis
from sidelight.text.context import Words, content_words, idf
from sidelight.text.documents import Document
from sidelight.text.tokens import numbered

Matrix = NDArray[np.float32]


class Embedding(NamedTuple):
    """The sentence model's vectors. Without a model they have no dimensions, so every cosine is 0."""

    vectors: Vectors | None
    topics: Topics
    query: Matrix
    headings: Matrix
    bodies: Matrix

    @property
    def blends(self) -> Blends:
        return self.vectors.encoder.model.blends if self.vectors else USUAL_BLENDS

    def of(self, texts: list[str]) -> Matrix:
        return self.vectors.of(texts) if self.vectors else np.zeros((len(texts), 0), np.float32)

    def without_query(self, vectors: Matrix) -> Matrix:
        """Every result is about the query, so that direction tells none apart."""
        return np.asarray(vectors - np.outer(vectors @ self.query, self.query))

    def directions_of(self, names: Matrix) -> Matrix:
        """The vectors of short texts, ready to set beside those of results."""
        return unit(self.without_query(unit(names - self.topics.mean)))


class Sample(NamedTuple):
    analysis: Analysis
    ranks: Longs
    words: Words
    idf: Floats
    original: Longs  # By row: the row that it repeats, or itself.
    site: Longs  # By row. Results with no site, or with that of most results, each count as their own site.
    rows: Longs  # By place.
    place: Longs  # By row, or -1 outside the sample.
    embedding: Embedding

    def entries_of(self, rows: Longs | list[int]) -> Flags:
        """Which entries of `words` belong to those results."""
        chosen = np.zeros(len(self.ranks), bool)
        chosen[rows] = True
        return chosen[self.words.row]

    @property
    def is_original(self) -> Flags:
        return np.asarray(self.original == np.arange(len(self.original)))


def sample_of(analysis: Analysis, ranks: Sequence[int], vectors: Vectors | None) -> Sample:
    documents, words, weights = analysis.documents, content_words(analysis), idf(analysis)
    original = find_repeats(words, weights, len(documents))
    rows = _chosen(documents, words, weights, np.unique(words.row[original[words.row] == words.row]))
    place = np.full(len(documents), -1)
    place[rows] = range(len(rows))
    embedding = _embedding(analysis, rows, vectors)
    ranked = np.array(ranks, np.int64)
    return Sample(analysis, ranked, words, weights, original, _sites(documents), rows, place, embedding)


def _chosen(documents: list[Document], words: Words, weights: Floats, rows: Longs) -> Longs:
    """A third of the sample is the best-ranked results. The rest comes by deterministic weighted sampling.

    Unusual results weigh more, so that rare meanings show. A result's random key is a hash of its text, so
    the sample changes little as a list grows.
    """
    if len(rows) <= limits.SAMPLE:
        return rows
    weight = weights[words.term]
    holders = np.bincount(words.row, weight * np.bincount(words.term)[words.term])
    usualness = holders[rows] / np.bincount(words.row, weight)[rows]
    keys = np.array([crc32(repr(documents[row][:2]).encode()) for row in rows]) * usualness
    keys[: limits.SAMPLE // 3] = 0
    return np.sort(rows[keys.argsort(kind="stable")[: limits.SAMPLE]])


def _embedding(analysis: Analysis, rows: Longs, vectors: Vectors | None) -> Embedding:
    if not vectors:
        nothing = np.zeros((len(rows), 0), np.float32)
        return Embedding(None, NO_TOPICS, np.zeros(0, np.float32), nothing, nothing)
    documents = [analysis.documents[row] for row in rows]
    bodies = [_opening(document.body, limits.BODY_WORDS) for document in documents]
    headings = list(map(_heading, documents))
    topics = topics_for(vectors.encoder, analysis.vocabulary.language.code)
    query = vectors.of([analysis.query])[0]
    return Embedding(vectors, topics, query, vectors.of(headings), vectors.of(bodies))


def _opening(text: str, words: int) -> str:
    """Also cut by bytes, for scripts that have no spaces or take many tokens to a word."""
    opening = " ".join(text.split()[:words]).encode(errors="ignore")
    return opening[: words * limits.BYTES_PER_WORD].decode(errors="ignore")


def _heading(document: Document) -> str:
    """The title, and what the address adds to it."""
    title = _opening(document.title, limits.TITLE_WORDS)
    known = title.lower()
    path = document.address.path_words.replace("/", " ").split()
    added = [word for word in path if word.isalpha() and word.lower() not in known][: limits.PATH_WORDS]
    return f"{title} | {' '.join(added)}" if added else title


def _sites(documents: list[Document]) -> Longs:
    _, site = numbered(document.address.site or row for row, document in enumerate(documents))
    within_one_site = 2 * np.bincount(site)[site] > len(site)
    return np.where(within_one_site, len(site) + np.arange(len(site)), site)
