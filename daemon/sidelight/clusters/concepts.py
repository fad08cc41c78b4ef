"""The Top-N concepts, and the phrases of their intents, as matrices over the sample."""

from typing import NamedTuple

import numpy as np

from sidelight.clusters.sample import Sample
from sidelight.clusters.wording import Wording
from sidelight.concepts import TopConcepts
from sidelight.jit import Flags, Longs


class Concepts(NamedTuple):
    """Those of two results or more."""

    extents: Flags  # By concept and result.
    wording: Wording
    uses: Flags  # By phrase and result: it has the phrase as it stands, in its title or snippet.
    says: Flags  # It has the words that the phrase adds to the query, anywhere.
    titled: Flags  # It has them in its title.

    def site_counts(self, sample: Sample, part: Longs) -> Longs:
        """By phrase: how many sites use it, among the results at those places."""
        site = sample.site[sample.rows[part]]
        by_site = self.uses[:, part].astype(np.float32) @ (site[:, None] == np.unique(site)).astype(
            np.float32
        )
        return np.asarray(np.count_nonzero(by_site, axis=1))


def concepts_of(sample: Sample, top: TopConcepts) -> Concepts:
    shared = [concept for concept in top if len(concept.extent) > 1]
    extents = np.zeros((len(shared), len(sample.rows)), bool)
    for extent, concept in zip(extents, shared, strict=True):
        extent[concept.extent] = True
    phrases = np.array(sorted(set().union(*(concept.intent for concept in shared))), np.int64)
    wording = Wording(sample, phrases)
    # A last column takes the results that are not in the sample.
    uses = np.zeros((len(phrases), len(sample.rows) + 1), bool)
    uses[wording.phrase, sample.place[wording.row]] = True
    terms, words = np.unique(wording.terms), sample.words

    def have_words(entries: Flags) -> Flags:
        has = np.zeros((len(terms), len(sample.rows) + 1), bool)
        has[terms.searchsorted(words.term[entries]), sample.place[words.row[entries]]] = True
        return np.asarray(
            (has[terms.searchsorted(wording.terms), :-1] | ~wording.tells[:, :, None]).all(axis=1)
        )

    known = np.isin(words.term, terms)
    return Concepts(extents, wording, uses[:, :-1], have_words(known), have_words(known & words.in_title))
