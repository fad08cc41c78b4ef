"""What a buried page is about that the first page is not, in a few words."""

import numpy as np

from sidelight.clusters import parameters
from sidelight.clusters.concepts import Concepts
from sidelight.clusters.grouping import Group
from sidelight.clusters.labels import by_meaning, heading, phrase_vectors, weight_as_label
from sidelight.clusters.sample import Sample
from sidelight.clusters.similarity import model_vectors
from sidelight.clusters.wording import Wording
from sidelight.jit import Flags
from sidelight.text.tokens import TITLE

OFTEN = 7  # Uses of a phrase, past which more are no further sign that it is a real subject.
TRIED = 3  # Phrases of a title that the model reads.


def missing_labels(sample: Sample, concepts: Concepts, groups: list[Group], is_top: Flags) -> dict[int, str]:
    """By place in the sample: the label of its group, where the top ten have nothing on that."""
    language = sample.analysis.vocabulary.language.code
    labels: dict[int, str] = {}
    for group in groups:
        # A passing mention is not enough, for a top result or for a find.
        is_member, is_titled = group.degrees[sample.rows] > 0, concepts.titled[group.label.phrase]
        if not (is_titled | (is_member & (group.label.truth > 1)))[is_top].any():
            places = np.flatnonzero(is_member & is_titled)
            labels |= dict.fromkeys(places.tolist(), heading(group.label.text, language))
    return labels


class TitlePhrases:
    """The phrases of the sample's titles. Unlike a group's label, one may be a single page's own."""

    def __init__(self, sample: Sample, is_top: Flags) -> None:
        tokens, uses, words = sample.analysis.tokens, sample.analysis.uses, sample.words
        is_titled = (tokens.field == TITLE) & (sample.place[tokens.row] >= 0)
        self._sample = sample
        self._wording = wording = Wording(sample, np.unique(uses.phrase[is_titled[uses.start]]))
        # A word is known from one top title, or from two top snippets.
        on_top = sample.entries_of(sample.rows[is_top]) * (1 + words.in_title)
        is_new = (np.bincount(words.term, on_top, len(sample.idf)) < 2)[wording.terms] & wording.tells
        new_share = is_new.sum(axis=1) / np.maximum(wording.tells.sum(axis=1), 1)
        attested = np.sqrt(np.log2(1 + np.minimum(wording.counts, OFTEN)))
        self._worth = weight_as_label(wording) * new_share * attested
        everything = np.arange(len(is_top))
        self._vectors = sample.embedding and model_vectors(sample.embedding, everything, parameters.MEANINGS)

    def best(self, place: int) -> str | None:
        """None if that title has no phrase that is both new and near what the page is about."""
        sample, wording, row = self._sample, self._wording, self._sample.rows[place]
        phrases = np.unique(wording.phrase[wording.in_title & (wording.row == row)])
        phrases = phrases[np.argsort(-self._worth[phrases], kind="stable")[:TRIED]]
        phrases = phrases[self._worth[phrases] >= parameters.FAIR_NAME]
        texts, scores = list(map(wording.written, phrases)), self._worth[phrases]
        # The site's name is shown anyway.
        site = sample.analysis.documents[row].address.site or ""
        scores = scores * [0.3 if site.startswith(text.split()[0].lower()) else 1 for text in texts]
        if sample.embedding and self._vectors is not None:
            closeness = phrase_vectors(sample.embedding, texts) @ self._vectors[place]
            scores = np.cbrt(scores**2) * by_meaning(closeness)
        if scores.max(initial=0) < parameters.GOOD_SUBJECT:
            return None
        text, is_shouted = texts[scores.argmax()], sample.analysis.documents[row].title.isupper()
        return heading(text.lower() if is_shouted else text, sample.analysis.vocabulary.language.code)
