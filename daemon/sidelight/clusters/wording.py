"""How well a phrase reads as a name, judged from how the results use it."""

from collections import Counter

import numpy as np

from sidelight.clusters import parameters
from sidelight.clusters.sample import Sample
from sidelight.jit import Flags, Floats, Longs
from sidelight.text.phrases import EMPTY, LONGEST_PHRASE
from sidelight.text.tables import LINK, NUMBER, QUERY, VAGUE
from sidelight.text.tokens import BODY, PATH, TITLE

TELLING = 2.5  # The IDF from which a word can be a label by itself: one in 30,000.
SPELLINGS = 30  # Uses that are read to decide how a phrase is written.


class Wording:
    """Of the `phrases` given, each known by its place among those. Addresses and repeats do not count."""

    def __init__(self, sample: Sample, phrases: Longs) -> None:
        self._tokens = tokens = sample.analysis.tokens
        uses, counts = sample.analysis.uses, (tokens.field != PATH) & sample.is_original[tokens.row]
        (use,) = (np.isin(uses.phrase, phrases) & counts[uses.start]).nonzero()
        # By use.
        self.phrase = phrases.searchsorted(uses.phrase[use])
        self.start, self.end = uses.start[use], uses.start[use] + uses.length[use]
        self.row, self.in_title = tokens.row[self.start], tokens.field[self.start] == TITLE
        # By phrase, and by its word. The last word repeats, to fill the row.
        self.counts = np.maximum(np.bincount(self.phrase, minlength=len(phrases)), 1)
        self.length = uses.length[uses.first[phrases]]
        offsets = np.minimum(np.arange(LONGEST_PHRASE), self.length[:, None] - 1)
        spans = uses.start[uses.first[phrases]][:, None] + offsets
        self.terms, kinds = tokens.term[spans], tokens.kind[spans]
        is_own = (offsets == np.arange(LONGEST_PHRASE)) & (kinds & QUERY == 0)
        numbers_a_name = (kinds == NUMBER) & np.roll(
            tokens.capitalised[spans] & (kinds & ~QUERY == 0), 1, axis=1
        )
        is_content = is_own & ((kinds == 0) | numbers_a_name)
        # Vague words tell something only together, or of the query: "open source", "used cars".
        only_vague = ~is_content.any(axis=1) & (self.length > 1)
        self.tells = is_content | (is_own & (kinds == VAGUE) & only_vague[:, None])
        self.titles = np.bincount(self.phrase, self.in_title, len(phrases))
        self.named = self._share_as_name()
        self.is_name = self.named > 0.7
        weight = np.where(is_content, sample.idf[self.terms], 0.4 * self.tells).sum(axis=1)
        weight += (kinds & QUERY > 0).any(axis=1) & (weight > 0)
        self.quality = (
            np.minimum(weight / TELLING, 1)
            * parameters.FILLER ** np.count_nonzero(is_own & ~self.tells, axis=1)
            * np.minimum(0.6 + 1.5 * self.titles / self.counts, 1)
            * self._wholeness()
            * (kinds[:, 0] != NUMBER)
        )

    def _share(self, by_use: Flags | Floats) -> Floats:
        return np.bincount(self.phrase, by_use, len(self.counts)) / self.counts

    def _share_as_name(self) -> Floats:
        """Capitals tell of a name only inside a sentence, and where most words around have none."""
        tokens = self._tokens
        in_body = tokens.field == BODY
        is_prose = np.bincount(tokens.row, in_body * np.where(tokens.capitalised, -1, 1)) > 0
        running = in_body[self.start] & tokens.joined[self.start] & is_prose[self.row]
        last = self.end - 1
        capitals = tokens.capitalised[self.start] & (tokens.capitalised[last] | (tokens.kind[last] == NUMBER))
        return self._share(running & capitals) / (self._share(running) + 0.5 / self.counts)

    def _wholeness(self) -> Floats:
        """Low for a fragment: a phrase that is mostly followed by more, or always has the same neighbour."""
        tokens = self._tokens
        joined, capitalised = (
            np.append(tokens.joined, [False] * 2),
            np.append(tokens.capitalised, [False] * 2),
        )
        kind, term = np.pad(tokens.kind, (0, 2)), np.pad(tokens.term, (0, 2))
        is_word = (kind & (EMPTY | NUMBER) == 0) | ((kind == NUMBER) & np.roll(capitalised, 1))
        # A name runs on over a link: "Institutes of Health".
        links = (kind & LINK > 0) & joined & np.roll(joined & capitalised, -1) & np.roll(capitalised, 1)
        after, before = self.end + links[self.end], self.start - 1 - links[self.start - 1]
        goes_on, goes_back = joined[self.end] & is_word[after], joined[self.start] & is_word[before]
        stuck = np.maximum(self._commonest(term[after], goes_on), self._commonest(term[before], goes_back))
        return np.asarray(np.minimum(1.4 - self._share(goes_on), 1) * (1 - 0.8 * stuck**2))

    def _commonest(self, neighbour: Longs, counted: Flags) -> Floats:
        """The share of each phrase's uses that have its commonest neighbour."""
        width = neighbour.max(initial=0) + 1
        pairs, counts = np.unique((self.phrase * width + neighbour)[counted], return_counts=True)
        most = np.zeros(len(self.counts))
        np.maximum.at(most, pairs // width, counts)
        return most / self.counts

    def subject(self, phrase: int) -> frozenset[int]:
        """The terms that it tells. Phrases with the same subject say the same."""
        return frozenset(self.terms[phrase][self.tells[phrase]].tolist())

    def same_as(self, phrases: list[int]) -> Flags:
        """Those that say no more than one of the `phrases`."""
        same = np.zeros(len(self.terms), bool)
        for phrase in phrases:
            same |= ((self.terms[:, :, None] == self.terms[phrase]).any(axis=2) | ~self.tells).all(axis=1)
        return same

    def written(self, phrase: int) -> str:
        """In the form that most results use, with the fewest capitals that several of them give it."""
        (uses,) = (self.phrase == phrase).nonzero()
        spans = zip(self.start[uses[:SPELLINGS]].tolist(), self.end[uses[:SPELLINGS]].tolist(), strict=True)
        spellings = [self._tokens.written(start, end - start) for start, end in spans]
        ((form, _),) = Counter(map(str.lower, spellings)).most_common(1)
        counts = Counter(spelling for spelling in spellings if spelling.lower() == form)
        usual = [spelling for spelling in counts if 3 * counts[spelling] > max(counts.values())]
        return min(usual, key=lambda spelling: sum(map(str.isupper, spelling)))
