"""Why a page is a find: its subject, and whether the top ten have anything on that."""

from typing import NamedTuple

import numpy as np

from sidelight.answer import Find
from sidelight.clusters.evidence import strength_of
from sidelight.clusters.names import added_terms
from sidelight.clusters.outline import Group
from sidelight.clusters.pages import Pages
from sidelight.clusters.spelling import heading
from sidelight.clusters.terms import having_all, telling_words, terms_of_results
from sidelight.jit import Flags

GOOD_REASON = 0.35
PREFERRED = 0.2  # A reason gains this if it is a shown group's name, and again if the top ten lack it.
# Strengths of a topic. From the first, readers found a page's nearest topic true nine times in ten.
TRUE_TOPIC, POSSIBLE_TOPIC = 0.45, 0.2


class Reason(NamedTuple):
    label: str
    touches: Flags  # By result of the sample: it has something on that subject.


def explained(pages: Pages, places: list[int], groups: list[Group]) -> list[Find]:
    """The pages at those places as finds. One that no good name fits has an empty label."""
    sample, rows = pages.sample, pages.sample.rows
    is_shown = np.isin(pages.scored.candidates.name, [group.name for group in groups])
    topics = _topic_reasons(pages, places)
    new_words = _words_of(pages, places, ~terms_of_results(sample, rows[pages.is_top].tolist()))
    finds = []
    for place, adds in zip(places, new_words, strict=True):
        reason = _group_reason(pages, place, is_shown) or topics.get(place) or Reason("", pages.is_top)
        label = reason.label and heading(reason.label, sample.analysis.vocabulary.language.code)
        is_related = pages.is_top & reason.touches
        if is_related.any():
            like = int(rows[np.where(is_related, pages.space.similarity[place], -np.inf).argmax()])
            (shared,) = _words_of(pages, [place], terms_of_results(sample, [like]))
            finds.append(Find(int(rows[place]), like, shared, adds, label))
        else:
            finds.append(Find(int(rows[place]), None, [label], adds, label))
    return finds


def _group_reason(pages: Pages, place: int, is_shown: Flags) -> Reason | None:
    """The name of the candidate group that describes the page best, if a good one does."""
    candidates, fits = pages.scored.candidates, pages.name_fit[:, place]
    if fits.max(initial=0) < GOOD_REASON:
        return None
    best = np.argmax((fits >= GOOD_REASON) * (fits + PREFERRED * is_shown + PREFERRED * pages.is_missing))
    return Reason(candidates.evidence.names.each[candidates.name[best]].text, pages.touches[best])


def _topic_reasons(pages: Pages, places: list[int]) -> dict[int, Reason]:
    """By place: the page's nearest topic, if that is near enough. No other result need have it."""
    sample, embedding, topics = pages.sample, pages.sample.embedding, pages.sample.embedding.topics
    if not topics.can_be_shown:
        return {}
    nearest = (pages.space.vectors[places] @ topics.directions.T).argmax(axis=1)
    texts = [topics.names[topic] for topic in nearest]
    terms = added_terms(sample, texts)
    cosines = embedding.directions_of(topics.vectors[nearest]) @ pages.space.vectors.T
    says, in_title = having_all(sample, terms)
    strengths = strength_of(cosines, says, in_title)
    return {
        place: Reason(texts[at], says[at] | (strengths[at] >= POSSIBLE_TOPIC))
        for at, place in enumerate(places)
        if terms[at] and strengths[at, place] >= TRUE_TOPIC
    }


def _words_of(pages: Pages, places: list[int], among: Flags) -> list[list[str]]:
    return telling_words(pages.sample, pages.sample.rows[places], pages.sample.idf * among)
