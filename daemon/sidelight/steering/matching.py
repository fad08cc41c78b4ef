"""The results that fit `want` and `like`, and the finds among them."""

from contextlib import suppress
from functools import cached_property

import numpy as np

from sidelight.answer import Find, Match
from sidelight.clusters import limits
from sidelight.clusters.grouping import Grouping
from sidelight.clusters.reasons import explained
from sidelight.clusters.sample import Matrix, Sample
from sidelight.clusters.terms import telling_words, terms_of_results
from sidelight.jit import Flags, Floats
from sidelight.model import ModelError
from sidelight.steering import liking, wanting
from sidelight.steering.wish import Wish, comparable, is_on, read_wish
from sidelight.text.lookup import UNSEEN, terms_of

# The least probability of a match. It is lower for `want`, as a few words seldom make a fit certain.
WANTED, ALIKE = 0.16, 0.3
SHORTEST_PREFIX = 3
WORTH_WHEN_ASKED = 0.25  # A page that fits is a find at this lower probability, which still keeps spam out.


class Matcher:
    """Indexes and arrays are by every result, in order of rank. A list of one result has no `grouping`."""

    def __init__(self, sample: Sample, grouping: Grouping | None) -> None:
        self._sample, self._grouping = sample, grouping
        self._hosts = [document.address.host for document in sample.analysis.documents]

    @cached_property
    def _texts(self) -> list[str]:
        documents = self._sample.analysis.documents
        return [comparable(f"{d.title} {d.summary} {d.address.host.replace('.', ' ')}") for d in documents]

    def matches(self, want: str, like: list[int]) -> list[Match]:
        """Best first. With both, a result must fit both."""
        sample, wish = self._sample, read_wish(want, set(self._hosts))
        if not any(wish) and not like:
            return []
        scores = np.ones(len(self._hosts))
        is_telling = np.zeros(len(sample.idf), bool)  # By term.
        if wish.text:
            scores *= self._fit_to_words(wish.text)
            terms = terms_of([wish.text], sample.analysis.vocabulary)[0]
            is_telling[[term for term in terms if term != UNSEEN]] = True
        if like:
            scores *= np.max([self._likeness_to(row) for row in like], axis=0)
            scores[np.isin(sample.original, sample.original[like])] = 0
            is_telling |= terms_of_results(sample, like)
        (rows,) = (scores * self._passes(wish)).nonzero()
        words = telling_words(sample, rows, sample.idf * is_telling)
        matches = map(Match, rows.tolist(), scores[rows].round(3).tolist(), words)
        return sorted(matches, key=lambda match: -match.score)

    def finds(self, matches: list[Match]) -> list[Find]:
        if not (grouping := self._grouping):
            return []
        place_of = self._sample.place
        fits = {int(place_of[match.index]): match.score for match in matches if place_of[match.index] >= 0}
        places = [place for place in fits if grouping.worth[place] >= WORTH_WHEN_ASKED]
        places.sort(key=lambda place: -fits[place] * grouping.worth[place])
        return explained(grouping.pages, places[: limits.MOST_FINDS], grouping.outline.groups)

    def _fit_to_words(self, text: str) -> Floats:
        """A result that has all the words always fits. The last may be unfinished."""
        scores = np.zeros(len(self._hosts))
        if grouping := self._grouping:
            with suppress(ModelError):  # The words still match.
                asked = wanting.Wanting(grouping.pages.space, text)
                scores = self._by_result(grouping.weights.want.probability(wanting.FEATURES, asked))
        *whole, last = comparable(text).split()
        needles = [f" {word} " for word in whole]
        needles.append(f" {last}" if len(last) >= SHORTEST_PREFIX else f" {last} ")
        has_all = np.array([all(needle in own for needle in needles) for own in self._texts], bool)
        return np.where(has_all, WANTED + (1 - WANTED) * scores, scores * (scores >= WANTED))

    def _likeness_to(self, row: int) -> Floats:
        if not (grouping := self._grouping) or (place := self._stand_in(row)) is None:
            return np.zeros(len(self._hosts))
        asked = liking.Liking(grouping.pages, place)
        probability = grouping.weights.like.probability(liking.FEATURES, asked)
        probability[place] = probability.max()  # A stand-in is itself a match.
        return self._by_result(probability * (probability >= ALIKE))

    def _stand_in(self, row: int) -> int | None:
        """Its place in the sample, or else that of the result there with which it shares most rare words."""
        sample, words = self._sample, self._sample.words
        if (place := sample.place[sample.original[row]]) >= 0:
            return int(place)
        is_shared = np.isin(words.term, words.term[words.row == row])
        shared = np.bincount(words.row, is_shared * sample.idf[words.term], len(self._hosts))[sample.rows]
        return int(shared.argmax()) if shared.any() else None

    def _by_result(self, by_place: Matrix) -> Floats:
        """A repeat has its original's value, and a result outside the sample has 0."""
        return np.append(by_place, 0.0)[self._sample.place[self._sample.original]]

    def _passes(self, wish: Wish) -> Flags:
        def passes(row: int) -> bool:
            host = self._hosts[row]
            return (
                all(words in self._texts[row] for words in wish.exact)
                and not any(words in self._texts[row] for words in wish.excluded)
                and (not wish.sites or any(is_on(host, site) for site in wish.sites))
                and not any(is_on(host, site) for site in wish.excluded_sites)
            )

        return np.array([passes(row) for row in range(len(self._hosts))], bool)
