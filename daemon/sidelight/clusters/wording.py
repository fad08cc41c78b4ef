"""How well a phrase reads as a name, judged from how the results use it."""

from functools import cached_property

import numpy as np

from sidelight.clusters.sample import Sample
from sidelight.clusters.spelling import usual_spelling
from sidelight.jit import Flags, Floats, Longs
from sidelight.text.phrases import LONGEST_PHRASE, NON_CONTENT
from sidelight.text.segmenter import CUT
from sidelight.text.tables import LINK, NUMBER, QUERY, VAGUE
from sidelight.text.tokens import BODY, PATH, TITLE

TELLING = 2.5  # The IDF from which a word can be a label by itself: one in 30,000.
READS_WELL = 0.45  # The quality from which a phrase is listed as a sub-topic or a name.
FILLER = 0.7  # What a phrase keeps of its quality for each word that says nothing.
SPELLINGS = 30  # Uses that are read to decide how a phrase is written.
AFTER_A_VERB = ("the", "a", "an", "this", "your", "our", "you", "it", "by")  # In English.


class Wording:
    """Of the `phrases` given, each known by its place among those. Addresses and repeats do not count.

    A use is one place where a phrase stands. Arrays are by phrase, unless a comment says otherwise.
    """

    def __init__(self, sample: Sample, phrases: Longs) -> None:
        self._sample = sample
        self._tokens = tokens = sample.analysis.tokens
        self._written: dict[int, str] = {}
        occurrences = sample.analysis.occurrences
        is_counted = (tokens.field != PATH) & sample.is_original[tokens.row]
        (occurrence,) = (np.isin(occurrences.phrase, phrases) & is_counted[occurrences.start]).nonzero()

        # By use.
        self.phrase = phrases.searchsorted(occurrences.phrase[occurrence])
        self.start = occurrences.start[occurrence]
        self.end = self.start + occurrences.length[occurrence]
        self.row = tokens.row[self.start]

        self.counts = np.maximum(np.bincount(self.phrase, minlength=len(phrases)), 1)
        self.title_counts = np.bincount(self.phrase, tokens.field[self.start] == TITLE, len(phrases))
        # By phrase and result of the sample. A last column takes the results that are not in it.
        extents = np.zeros((len(phrases), len(sample.rows) + 1), bool)
        extents[self.phrase, sample.place[self.row]] = True
        self.extents = extents[:, :-1]

        # By phrase and word. The last word repeats, to fill the row.
        self.length = occurrences.length[occurrences.first[phrases]]
        offsets = np.minimum(np.arange(LONGEST_PHRASE), self.length[:, None] - 1)
        self._spans = occurrences.start[occurrences.first[phrases]][:, None] + offsets
        self.terms, self._kinds = tokens.term[self._spans], tokens.kind[self._spans]
        self._is_own = (offsets == np.arange(LONGEST_PHRASE)) & (self._kinds & QUERY == 0)

    @cached_property
    def _is_content(self) -> Flags:
        """By phrase and word. A number is content after a name: "Windows 10"."""
        is_name = self._tokens.capitalised[self._spans] & (self._kinds & ~QUERY == 0)
        numbers_a_name = (self._kinds == NUMBER) & np.roll(is_name, 1, axis=1)
        return np.asarray(self._is_own & ((self._kinds == 0) | numbers_a_name))

    @cached_property
    def is_telling(self) -> Flags:
        """By phrase and word. Vague words tell something only together: "open source", "used cars"."""
        is_all_vague = ~self._is_content.any(axis=1) & (self.length > 1)
        return np.asarray(self._is_content | (self._is_own & (self._kinds == VAGUE) & is_all_vague[:, None]))

    @cached_property
    def has_query_word(self) -> Flags:
        return np.asarray((self._kinds & QUERY > 0).any(axis=1))

    @cached_property
    def quality(self) -> Floats:
        """From 0 to 1: it is specific, has no filler, is used in titles, and is whole."""
        weight = np.where(self._is_content, self._sample.idf[self.terms], 0.4 * self.is_telling).sum(axis=1)
        weight += self.has_query_word & (weight > 0)
        specificity = np.minimum(weight / TELLING, 1)
        fillers = np.count_nonzero(self._is_own & ~self.is_telling, axis=1)
        title_use = np.minimum(0.6 + 1.5 * self.title_counts / self.counts, 1)
        can_be_a_name = (self._kinds[:, 0] != NUMBER) & self._can_stand_alone()
        return np.asarray(specificity * FILLER**fillers * title_use * self._wholeness() * can_be_a_name)

    @cached_property
    def share_as_proper_name(self) -> Floats:
        """Capitals tell of a name only inside a sentence, and where most words around have none."""
        tokens, last = self._tokens, self.end - 1
        in_body = tokens.field == BODY
        is_prose = np.bincount(tokens.row, in_body * np.where(tokens.capitalised, -1, 1)) > 0
        in_sentence = in_body[self.start] & tokens.joined[self.start] & is_prose[self.row]
        capitals = tokens.capitalised[self.start] & (tokens.capitalised[last] | (tokens.kind[last] == NUMBER))
        return self._share(in_sentence & capitals) / (self._share(in_sentence) + 0.5 / self.counts)

    @property
    def is_proper_name(self) -> Flags:
        return self.share_as_proper_name > 0.7

    @cached_property
    def share_as_verb(self) -> Floats:
        """The share of its uses that go on as a verb does: "install the", "directed by"."""
        vocabulary = self._sample.analysis.vocabulary
        is_english = vocabulary.language.code == "en"
        follows_verbs = np.array([is_english and stem in AFTER_A_VERB for stem in vocabulary.stems], bool)
        return self._share(np.append(self._tokens.joined & follows_verbs[self._tokens.term], False)[self.end])

    def site_counts(self, part: Longs) -> Longs:
        """How many sites use it, among the results at those places of the sample."""
        site = self._sample.site[self._sample.rows[part]]
        is_on_site = site[:, None] == np.unique(site)
        by_site = self.extents[:, part].astype(np.float32) @ is_on_site.astype(np.float32)
        return np.asarray(np.count_nonzero(by_site, axis=1))

    def subject(self, phrase: int) -> frozenset[int]:
        """Its telling terms. Phrases with the same subject say the same."""
        return frozenset(self.terms[phrase][self.is_telling[phrase]].tolist())

    def written(self, phrase: int) -> str:
        if phrase not in self._written:
            occurrences = np.flatnonzero(self.phrase == phrase)[:SPELLINGS]
            spans = zip(self.start[occurrences].tolist(), self.end[occurrences].tolist(), strict=True)
            spellings = [self._tokens.written(start, end - start) for start, end in spans]
            self._written[phrase] = usual_spelling(spellings, self._sample.analysis.vocabulary.language.code)
        return self._written[phrase]

    def _share(self, by_use: Flags | Floats) -> Floats:
        return np.bincount(self.phrase, by_use, len(self.counts)) / self.counts

    def _can_stand_alone(self) -> Flags:
        """Korean words are cut into stems and endings. A noun can stand without one, but a verb cannot."""
        tokens = self._tokens
        if self._sample.analysis.vocabulary.language.code != "ko":
            return np.ones(len(self.counts), bool)
        is_a_break = np.array([bool(string.strip(CUT)) for string in tokens.strings])
        return self._share(is_a_break[tokens.pieces[3 * self.end]]) > 0

    def _wholeness(self) -> Floats:
        """Low for a fragment: a phrase that is mostly followed by more, or always has the same neighbour."""
        joined, capitalised = np.pad(self._tokens.joined, (0, 2)), np.pad(self._tokens.capitalised, (0, 2))
        kind, term = np.pad(self._tokens.kind, (0, 2)), np.pad(self._tokens.term, (0, 2))
        is_word = (kind & (NON_CONTENT | NUMBER) == 0) | ((kind == NUMBER) & np.roll(capitalised, 1))
        # A name runs on over a link word: "Institutes of Health".
        is_link = (kind & LINK > 0) & joined & np.roll(joined & capitalised, -1) & np.roll(capitalised, 1)
        after, before = self.end + is_link[self.end], self.start - 1 - is_link[self.start - 1]
        goes_on, goes_back = joined[self.end] & is_word[after], joined[self.start] & is_word[before]
        same_next = self._share_with_commonest(term[after], goes_on)
        same_previous = self._share_with_commonest(term[before], goes_back)
        dependence = np.maximum(same_next, same_previous)
        return np.asarray(np.minimum(1.4 - self._share(goes_on), 1) * (1 - 0.8 * dependence**2))

    def _share_with_commonest(self, neighbour: Longs, is_counted: Flags) -> Floats:
        """The share of each phrase's uses that have its commonest neighbour."""
        width = neighbour.max(initial=0) + 1
        pairs, counts = np.unique((self.phrase * width + neighbour)[is_counted], return_counts=True)
        most = np.zeros(len(self.counts))
        np.maximum.at(most, pairs // width, counts)
        return most / self.counts
