"""The results as pages to recommend. The find score's features read this."""

import re

import numpy as np

from sidelight.answer import Kind
from sidelight.clusters import limits
from sidelight.clusters.choosing import JOINS
from sidelight.clusters.scoring import Scored
from sidelight.jit import Flags, Floats
from sidelight.model import unit

TRUE_ENOUGH = 0.6  # The probability from which a name is true enough of one page to be its reason.


class Pages:
    """Arrays are by result of the sample, and matrices by candidate group and result."""

    def __init__(self, scored: Scored, kinds: list[Kind | None]) -> None:
        candidates, evidence = scored.candidates, scored.candidates.evidence
        self.scored, self.space = scored, evidence.space
        self.sample = sample = evidence.space.sample
        self.documents = [sample.analysis.documents[row] for row in sample.rows]
        self.kinds = [kinds[row] for row in sample.rows]
        self.vectors = unit(sample.embedding.headings + sample.embedding.bodies)
        self.is_top = np.isin(sample.rows, sample.original[sample.ranks <= limits.FIRST_PAGE])

        belonging = candidates.belonging[candidates.name]
        # How well each group's name describes each page.
        self.name_fit = scored.goodness[:, None] * belonging * candidates.members * (belonging >= TRUE_ENOUGH)
        # Whether the page has anything on it. A mention is enough to make "not in the top ten" false.
        self.touches = candidates.members | (belonging >= JOINS) | evidence.says[candidates.name]
        self.is_missing = ~self.touches[:, self.is_top].any(axis=1)  # By group: from the top ten.

    def word_counts(self, field: int, kind: int = 0) -> Floats:
        """In that field: the words of that kind, or all of them."""
        tokens = self.sample.analysis.tokens
        is_counted = (tokens.field == field) & (tokens.kind & kind == kind)
        counts = np.bincount(tokens.row, is_counted, len(self.sample.ranks))
        return np.asarray(counts[self.sample.rows], float)

    def site_matches(self, pattern: re.Pattern[str]) -> Flags:
        return np.array([bool(pattern.search(document.address.site or "")) for document in self.documents])
