"""The one weighted formal context of a search, and the words of each result."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sidelight.concepts import Context
from sidelight.jit import Flags, Floats, Longs
from sidelight.text.analysis import Analysis
from sidelight.text.tables import NUMBER, VAGUE
from sidelight.text.tokens import PATH, TITLE

# No weight depends on the other results, so none shifts when a page is added, and the search can resume.
RANK_EXPONENT = -0.25
# The range of rarities (-log10 of frequency) over which IDF grows: from one word in 100 to one in a million.
COMMONEST, RAREST = 2.0, 6.0
LIGHTEST = 0.1
PHRASE_WEIGHT = 0.8  # Added to its words' weights, since those are in the intent too.
TOPIC_WEIGHT = 1.0


class Words(NamedTuple):
    """The result-by-term matrix of content words, as coordinate lists sorted by result."""

    row: Longs
    term: Longs
    token: Longs  # Its first occurrence in that result.
    frequency: Longs  # The term frequency.
    in_title: Flags
    in_prose: Flags  # Not only in the address.


def idf(analysis: Analysis) -> Floats:
    """By term, from its rarity in the language at large."""
    return np.clip(analysis.vocabulary.rarity - COMMONEST, LIGHTEST, RAREST - COMMONEST)


def content_words(analysis: Analysis) -> Words:
    tokens = analysis.tokens
    (content,) = (tokens.kind & ~(VAGUE | NUMBER) == 0).nonzero()
    pairs = tokens.row[content] * len(analysis.vocabulary.stems) + tokens.term[content]
    _, first, count = np.unique(pairs, return_index=True, return_counts=True)
    token = content[first]
    field = tokens.field[token]
    return Words(tokens.row[token], tokens.term[token], token, count, field == TITLE, field != PATH)


def context_of(
    analysis: Analysis, ranks: Sequence[int], rows: Longs, has_topic: Flags | None = None
) -> Context:
    """The results at `rows` are the objects. The attributes are their topics, words and phrases.

    `has_topic` is by object and topic. A phrase is named by its number, and topic t by the number -1 - t.
    Topics come first and phrases in order of appearance, so a new page renumbers no attribute.
    """
    tokens, occurrences = analysis.tokens, analysis.occurrences
    has_topic = np.zeros((len(rows), 0), bool) if has_topic is None else has_topic
    topic_count = has_topic.shape[1]
    (kept,) = np.isin(tokens.row[occurrences.start], rows).nonzero()
    phrases, phrase_attributes = np.unique(occurrences.phrase[kept], return_inverse=True)
    first = occurrences.first[phrases]
    start, length = occurrences.start[first], occurrences.length[first]
    word_weights = np.where(tokens.kind[start] & VAGUE, LIGHTEST, idf(analysis)[tokens.term[start]])
    phrase_weights = np.where(length == 1, word_weights, PHRASE_WEIGHT)

    topic_objects, topic_attributes = has_topic.nonzero()
    objects = np.concatenate([topic_objects, rows.searchsorted(tokens.row[occurrences.start[kept]])])
    attributes = np.concatenate([topic_attributes, topic_count + phrase_attributes])
    by_object = objects.argsort(kind="stable")
    return Context.from_arrays(
        objects[by_object].searchsorted(np.arange(len(rows) + 1)),
        attributes[by_object].astype(np.int32),
        np.array(ranks, float)[rows] ** RANK_EXPONENT,
        np.concatenate([np.full(topic_count, TOPIC_WEIGHT), phrase_weights]),
        [*range(-1, -1 - topic_count, -1), *phrases.tolist()],
    )
