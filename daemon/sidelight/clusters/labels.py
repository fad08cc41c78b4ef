"""A group's name: the phrase from the concepts' intents that is truest of its members."""

from typing import NamedTuple

import numpy as np

from sidelight.clusters import limits, parameters
from sidelight.clusters.concepts import Concepts
from sidelight.clusters.sample import Embedding, Matrix, Sample
from sidelight.clusters.similarity import without_query
from sidelight.clusters.wording import Wording
from sidelight.jit import Flags, Floats, Longs
from sidelight.model import unit

BY_TELLING_WORDS = np.array([0, 1, 1.6, 1.2])  # One word is mostly vague, and three are one page's own.


class Label(NamedTuple):
    phrase: int
    text: str
    score: float
    truth: Floats  # By result of the sample: 1 or more where the label is true of it.


class Namer(NamedTuple):
    """Names groups of the results at the places `part`."""

    sample: Sample
    concepts: Concepts
    part: Longs
    vectors: Matrix | None  # Of those results, by the model.
    barred: Flags  # Phrases that other groups have.

    def label(self, group: Flags) -> Label | None:
        """None if the group has no fair name."""
        wording, says = self.concepts.wording, self.concepts.says[:, self.part]
        inside = says[:, group].sum(axis=1)
        cover, precision = inside / group.sum(), inside / (says.sum(axis=1) + 1)
        # A name is true only of the results that have it, while "hotels" is true of an inn too.
        aptness = cover ** (1 + wording.named / 2) * weight_as_label(wording) * self._attested(group)
        scores = aptness * np.sqrt(precision) * ~self.barred
        tried = np.argsort(-scores, kind="stable")[: min(limits.SHORTLIST, np.count_nonzero(scores))]
        if not len(tried):
            return None
        scores, truth = scores[tried], says[tried].astype(float)
        if (embedding := self.sample.embedding) and self.vectors is not None:
            closeness = phrase_vectors(embedding, list(map(wording.written, tried))) @ self.vectors.T
            scores = np.cbrt(aptness[tried] * scores) * by_meaning(closeness[:, group].mean(axis=1))
            truth = np.maximum(closeness / parameters.TRUE_OF / (1 + wording.named[tried, None]), truth)
        best = scores.argmax()
        # In a long list, any two or three results have something in common.
        if scores[best] < parameters.FAIR_NAME * (1 + min(len(self.part) / 5 - 1, 10) / group.sum()):
            return None
        everywhere = np.zeros(len(self.sample.rows))
        everywhere[self.part] = truth[best]
        return Label(int(tried[best]), wording.written(tried[best]), scores[best], everywhere)

    def _attested(self, group: Flags) -> Floats:
        """What one site alone says is its template. It has a chance only in a list too short for a second."""
        is_repeated = self.concepts.uses[:, self.part[group]].sum(axis=1) > 1
        by_one_site = is_repeated * (len(self.sample.rows) < limits.SHORT_LIST) / 2
        return np.where(self.concepts.site_counts(self.sample, self.part[group]) > 1, 1, by_one_site)


def phrase_vectors(embedding: Embedding, phrases: list[str]) -> Matrix:
    """To set beside those of results."""
    return unit(without_query(embedding.vectors.of([phrase.lower() for phrase in phrases]), embedding))


def by_meaning(closeness: Matrix) -> Floats:
    return np.asarray(np.exp(parameters.MEANING_WEIGHT * (closeness - 0.3)))


def weight_as_label(wording: Wording) -> Floats:
    return np.asarray(wording.quality * BY_TELLING_WORDS[wording.tells.sum(axis=1)])


def heading(text: str, language: str) -> str:
    """With a capital, unless its first word has a spelling of its own, as "iPhone" and "setup.py" do."""
    first = text.split()[0]
    if not first.islower() or "." in first:
        return text
    return ("İ" if language == "tr" and text[0] == "i" else text[0].title()) + text[1:]
