"""Meanings that too few results have for a group in the list."""

import numpy as np

from sidelight.answer import Mention
from sidelight.clusters import limits
from sidelight.clusters.outline import Outline
from sidelight.clusters.sample import Sample
from sidelight.clusters.spelling import heading
from sidelight.text.boilerplate import TITLE_DIVIDER
from sidelight.text.phrases import LONGEST_PHRASE
from sidelight.text.tables import QUERY
from sidelight.text.tokens import TITLE

UNLIKE = 0.2  # A result that is less similar than this to all in groups has a meaning of its own.


def rare_meanings(sample: Sample, outline: Outline) -> list[Mention]:
    """The groups for which there was no room, then lone results whose title opens with a name."""
    if not outline.are_meanings:
        return []
    evidence = outline.scored.candidates.evidence
    language = sample.analysis.vocabulary.language.code
    is_free = ~np.any([group.degrees for group in outline.groups], axis=0)
    found: dict[str, list[int]] = {}
    for group in outline.rest:
        found[heading(evidence.names.each[group.name].text, language)] = np.flatnonzero(
            is_free * group.degrees
        ).tolist()
    is_placed = np.any([group.degrees[sample.rows] for group in outline.groups + outline.rest], axis=0)
    nearest = evidence.space.similarity[:, is_placed].max(axis=1)
    for row in sample.rows[~is_placed & (nearest < UNLIKE)].tolist():
        if name := _name_in_title(sample, row):
            found.setdefault(name, []).append(row)
    mentions = [Mention(label, len(rows), rows) for label, rows in found.items() if rows]
    return mentions[: limits.MOST_MENTIONS]


def _name_in_title(sample: Sample, row: int) -> str | None:
    """The title's first part, if it is short and adds to the query: "Mercury Prize", "Mercury (film)"."""
    tokens = sample.analysis.tokens
    name = TITLE_DIVIDER.split(sample.analysis.documents[row].title)[0].strip(" .…")
    first, length = int(tokens.row.searchsorted(row)), len(name.split())
    kinds = tokens.kind[first : first + length][tokens.field[first : first + length] == TITLE]
    is_asked = kinds & QUERY > 0
    has_query = is_asked.sum() >= len(sample.analysis.vocabulary.query) > 0
    is_plain = (
        name.replace("(", "").replace(")", "").replace(" ", "").isalnum() and not kinds[~is_asked].any()
    )
    return name if length < LONGEST_PHRASE and has_query and is_plain and not is_asked.all() else None
