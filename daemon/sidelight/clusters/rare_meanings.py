"""Meanings that too few results have for a group in the list."""

import numpy as np

from sidelight.answer import Mention
from sidelight.clusters import limits, parameters
from sidelight.clusters.labels import heading
from sidelight.clusters.outline import Outline
from sidelight.clusters.sample import Sample
from sidelight.text.boilerplate import TITLE_DIVIDER
from sidelight.text.phrases import LONGEST_PHRASE
from sidelight.text.tables import QUERY
from sidelight.text.tokens import TITLE


def rare_meanings(sample: Sample, outline: Outline) -> list[Mention]:
    """The groups for which there was no room, then lone results whose title opens with a name."""
    if not outline.are_meanings:
        return []
    language = sample.analysis.vocabulary.language.code
    is_free = ~np.any([group.degrees for group in outline.groups], axis=0)
    found = {
        heading(g.label.text, language): np.flatnonzero(is_free * g.degrees).tolist() for g in outline.rare
    }
    is_placed = np.any([group.degrees[sample.rows] for group in outline.groups + outline.rare], axis=0)
    nearest = outline.similarity[:, is_placed].max(axis=1)
    for row in sample.rows[~is_placed & (nearest < 3 * parameters.MERGE)].tolist():
        if name := _name_in_title(sample, row):
            found.setdefault(name, []).append(row)
    mentions = [Mention(label, len(rows), rows) for label, rows in found.items() if rows]
    return mentions[: limits.MOST_MENTIONS]


def _name_in_title(sample: Sample, row: int) -> str | None:
    """The title's first part, if it adds a word or two to the query: "Mercury Prize", "Mercury (film)"."""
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
