"""Mirrors and retellings of one story."""

from collections import defaultdict

import numpy as np

from sidelight.jit import Floats, Longs
from sidelight.text.context import Words

SAME_STORY = 0.7  # The share of two texts' weight that makes one a repeat of the other.
FEWEST_SHARED_WORDS = 4
# A result is compared with the last few holders of its few least common words, which keeps the work linear.
PROBES = RECENT_HOLDERS = 4


def find_repeats(words: Words, idf: Floats, count: int) -> Longs:
    """For each of `count` results, the earlier one that it repeats, or itself."""
    row, term = words.row[words.in_prose], words.term[words.in_prose]
    totals, weights = np.bincount(row, idf[term], count).tolist(), idf.tolist()
    frequency = np.bincount(term)[term]
    row, term, frequency = (column[frequency > 1] for column in (row, term, frequency))
    ordered, starts = term[np.lexsort((frequency, row))].tolist(), row.searchsorted(range(count + 1)).tolist()
    original = list(range(count))
    holders: dict[int, list[int]] = defaultdict(list)
    terms_of: dict[int, set[int]] = {}
    for result in range(count):
        own = ordered[starts[result] : starts[result + 1]]
        for other in sorted({other for probe in own[:PROBES] for other in holders[probe][-RECENT_HOLDERS:]}):
            shared = terms_of[other].intersection(own)
            needed = SAME_STORY * (totals[result] + totals[other]) / 2
            if len(shared) >= FEWEST_SHARED_WORDS and sum(map(weights.__getitem__, shared)) >= needed:
                original[result] = other
                break
        else:
            terms_of[result] = set(own)
            for word in own:
                holders[word].append(result)
    return np.array(original, np.int64)
