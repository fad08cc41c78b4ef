"""Which language each result is in, from how common its words are in each language's list."""

import numpy as np

from sidelight.jit import Longs
from sidelight.text.languages import LANGUAGES
from sidelight.text.tables import RARITY_STEPS, Tables
from sidelight.text.words import keys

# All are powers of ten in likelihood.
ENGLISH_HEAD_START = 1  # Names and terms alone are most often from an English page.
PRESENCE = 4  # By which a result must speak for another language than the main one.
LOUDEST_VOTE = 20  # So that one long text does not outvote many short ones.
SAMPLE = 60  # Words of a result.


def detect(words: list[str], tokens: Longs, rows: Longs, count: int, tables: Tables) -> tuple[int, Longs]:
    """The main language, and that of each of `count` results, as places in LANGUAGES. English is 0."""
    gains = tables.table("evidence").get(keys(words), 0)
    place = np.arange(len(rows)) - rows.searchsorted(rows)
    sampled = np.zeros((count, SAMPLE, len(LANGUAGES)), np.uint8)
    sampled[rows[place < SAMPLE], place[place < SAMPLE]] = gains[tokens[place < SAMPLE]]
    scores = sampled.sum(axis=1, dtype=np.uint16) / RARITY_STEPS
    scores[:, 0] += ENGLISH_HEAD_START
    own, best = scores.argmax(axis=1), scores.max(axis=1)
    main = int(np.bincount(own, np.minimum(best - ENGLISH_HEAD_START, LOUDEST_VOTE), 1).argmax())
    usual = np.where(scores[:, 0] - scores[:, main] >= PRESENCE, 0, main)
    return main, np.where(best - scores[np.arange(count), usual] < PRESENCE, usual, own)
