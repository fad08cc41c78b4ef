"""The names that a group could have: the best phrases and topics of the concepts' intents."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from sidelight.clusters import limits
from sidelight.clusters.concepts import Concepts
from sidelight.clusters.sample import Matrix, Sample
from sidelight.clusters.terms import having_all
from sidelight.clusters.wording import Wording
from sidelight.jit import Flags, Floats, Longs
from sidelight.text.lookup import UNSEEN, terms_of
from sidelight.text.tokens import numbered

NO_PHRASE = -1
LEAST_QUALITY = 0.12  # Below it are fragments, and phrases of vague words: "top 10".
SYNONYM, SYNONYM_MARGIN = 0.7, 0.25  # Cosines with the query.


class Name(NamedTuple):
    text: str
    terms: frozenset[int]  # The words that it adds to the query.
    phrase: int  # Its place in the wording, or NO_PHRASE for a topic.
    vector: Matrix  # As the model gave it.
    extent: Flags  # By result of the sample: it has this attribute.


class Names:
    """The same as arrays, with a row for each name. Columns are results of the sample."""

    def __init__(self, sample: Sample, wording: Wording, names: list[Name]) -> None:
        self.each, self.wording = names, wording
        self.phrase = np.array([name.phrase for name in names], np.int64)
        self.is_topic = self.phrase == NO_PHRASE
        dimensions = len(sample.embedding.query)
        self.vectors = np.array([name.vector for name in names], np.float32).reshape(len(names), dimensions)
        self.extent = np.array([name.extent for name in names], bool).reshape(len(names), len(sample.rows))
        # Whether the result has all of the name's terms: anywhere, and in its title.
        self.says, self.in_title = having_all(sample, [name.terms for name in names])

    @cached_property
    def subject(self) -> Longs:
        """A number that names with the same terms share, as "Hotels" and "Paris hotel" do for "paris"."""
        return numbered(name.text if UNSEEN in name.terms else name.terms for name in self.each)[1]

    def of_phrases(self, values: Floats | Flags, for_topics: float) -> Floats:
        """By name, from values by phrase of the wording."""
        return np.append(values, for_topics)[self.phrase]


def names_of(sample: Sample, concepts: Concepts) -> Names:
    topics = topic_names(sample, concepts, _commonest_topics(sample, concepts))
    phrases = phrase_names(sample, concepts.wording, _best_phrases(sample, concepts.wording))
    # A phrase that spells a topic's name would only be its double.
    taken = {name.text.lower() for name in topics}
    names = [name for name in phrases if name.text.lower() not in taken]
    names += [name for name in topics if name.terms]  # One with no terms has only the query's words.
    return Names(sample, concepts.wording, _without_synonyms_of_query(sample, concepts.wording, names))


def phrase_names(sample: Sample, wording: Wording, phrases: list[int]) -> list[Name]:
    vectors = sample.embedding.of([wording.written(phrase).lower() for phrase in phrases])
    return [
        Name(wording.written(phrase), wording.subject(phrase), phrase, vector, wording.extents[phrase])
        for phrase, vector in zip(phrases, vectors, strict=True)
    ]


def topic_names(sample: Sample, concepts: Concepts, topics: list[int]) -> list[Name]:
    known = sample.embedding.topics
    terms = added_terms(sample, [known.names[topic] for topic in topics])
    return [
        Name(known.names[topic], own, NO_PHRASE, known.vectors[topic], concepts.has_topic[:, topic])
        for topic, own in zip(topics, terms, strict=True)
    ]


def added_terms(sample: Sample, texts: list[str]) -> list[frozenset[int]]:
    """For each text, the terms that it adds to the query."""
    vocabulary = sample.analysis.vocabulary
    return [frozenset(terms).difference(vocabulary.query) for terms in terms_of(texts, vocabulary)]


def _best_phrases(sample: Sample, wording: Wording) -> list[int]:
    """What one site alone says is its template. It has a chance only in a list too short for a second."""
    sites = wording.site_counts(np.arange(len(sample.rows)))
    is_attested = (sites > 1) | (len(sample.rows) < limits.SHORT_LIST)
    is_foreign = sample.analysis.vocabulary.is_foreign[sample.rows]
    is_in_main_language = (wording.extents & ~is_foreign).sum(axis=1) > 1  # In two results at least.
    is_eligible = is_attested & is_in_main_language & (wording.quality >= LEAST_QUALITY)
    promise = wording.quality * np.sqrt(sites + wording.title_counts) * is_eligible
    count = min(_scaled(limits.CANDIDATE_PHRASES, sample), np.count_nonzero(promise))
    return list(np.argsort(-promise, kind="stable")[:count].tolist())


def _commonest_topics(sample: Sample, concepts: Concepts) -> list[int]:
    sizes = concepts.has_topic[:, concepts.topics].sum(axis=0)
    largest = np.argsort(-sizes, kind="stable")[: _scaled(limits.CANDIDATE_TOPICS, sample)]
    return list(concepts.topics[largest].tolist())


def _scaled(count: int, sample: Sample) -> int:
    return int(count * np.sqrt(max(len(sample.rows) / 100, 1)))


def _without_synonyms_of_query(sample: Sample, wording: Wording, names: list[Name]) -> list[Name]:
    """A synonym is one word that is near the query, and far nearer than the other names are.

    Nearness alone will not do: the model puts words that it does not know, such as Korean names, together.
    """
    others = [name for name in names if name.phrase == NO_PHRASE or not wording.has_query_word[name.phrase]]
    if not others:
        return names
    cosines = np.array([name.vector @ sample.embedding.query for name in others])
    least = max(SYNONYM, np.percentile(cosines, 90, method="lower") + SYNONYM_MARGIN)
    synonyms = {name.text for name, cosine in zip(others, cosines, strict=True) if cosine > least}
    return [name for name in names if name.text not in synonyms or " " in name.text]
