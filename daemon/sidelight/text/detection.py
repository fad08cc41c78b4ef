"""Language identification for each result, by a unigram model over each language's common words."""

import numpy as np

from sidelight.jit import Longs
from sidelight.text.languages import LANGUAGES
from sidelight.text.tables import RARITY_STEPS, Tables
from sidelight.text.words import keys

# These three are in log10 likelihood.
ENGLISH_PRIOR = 1  # Names and technical terms alone are most often from an English page.
MARGIN = 4  # By which another language must beat the main one to be a result's own.
MAX_VOTE = 20  # So that one long text does not outvote many short ones.
SAMPLED_WORDS = 60  # Only a result's first words are scored.


def detect(words: list[str], tokens: Longs, rows: Longs, count: int, tables: Tables) -> tuple[int, Longs]:
    """The main language, and that of each of `count` results, as indexes into LANGUAGES. English is 0."""
    log_likelihoods = tables.table("evidence").get(keys(words), 0)
    position = np.arange(len(rows)) - rows.searchsorted(rows)
    sampled = np.zeros((count, SAMPLED_WORDS, len(LANGUAGES)), np.uint8)
    sampled[rows[position < SAMPLED_WORDS], position[position < SAMPLED_WORDS]] = log_likelihoods[
        tokens[position < SAMPLED_WORDS]
    ]
    scores = sampled.sum(axis=1, dtype=np.uint16) / RARITY_STEPS
    scores[:, 0] += ENGLISH_PRIOR
    own, best = scores.argmax(axis=1), scores.max(axis=1)
    main = int(np.bincount(own, np.minimum(best - ENGLISH_PRIOR, MAX_VOTE), 1).argmax())
    # English results turn up in every language's searches, so English is tried before any third language.
    default = np.where(scores[:, 0] - scores[:, main] >= MARGIN, 0, main)
    return main, np.where(best - scores[np.arange(count), default] < MARGIN, default, own)
