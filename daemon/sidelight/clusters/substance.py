"""Signs of a page that has something to say, each worth a share of a similarity."""

import numpy as np

from sidelight.answer import Kind
from sidelight.clusters.sample import Sample
from sidelight.jit import Flags, Floats
from sidelight.text.tables import QUERY, STOP
from sidelight.text.tokens import BODY, TITLE

FULL_SNIPPET = 25  # Words.
SENTENCE = 3  # Small words, as in "How to … a … in …".
AGREEMENT = 0.6  # A title and a snippet on one subject are this alike, by the model.
BY_KIND = {"forum": 0.1, "docs": 0.1, "reference": 0.1, "paper": 0.1, "shop": -0.1, "video": -0.1}


def substance(sample: Sample, kinds: list[Kind | None]) -> Floats:
    """By place in the sample."""
    tokens, embedding = sample.analysis.tokens, sample.embedding

    def share(counted: Flags, enough: int) -> Floats:
        return np.asarray(np.minimum(np.bincount(tokens.row, counted, len(kinds))[sample.rows] / enough, 1))

    in_title = tokens.field == TITLE
    is_asked = share(in_title & (tokens.kind & QUERY > 0), 1)
    agreement = (embedding.headings * embedding.bodies).sum(axis=1) if embedding else AGREEMENT
    return np.asarray(
        0.25 * share(tokens.field == BODY, FULL_SNIPPET)
        # An article's title is a sentence, and a shop front's is a name.
        + 0.1 * share(in_title & (tokens.kind & STOP > 0), SENTENCE)
        # A page that mentions the subject in passing has a title on something else.
        - 0.15 * (is_asked.max(initial=0) - is_asked)
        - 0.2 * np.maximum(AGREEMENT - agreement, 0)
        - 0.2 * sample.analysis.vocabulary.is_foreign[sample.rows]
        # Copies and spam gather at a list's end.
        - 0.15 * np.minimum(sample.ranks[sample.rows] / max(len(kinds), 100), 1)
        + [BY_KIND.get(kinds[row] or "", 0) for row in sample.rows]
    )
