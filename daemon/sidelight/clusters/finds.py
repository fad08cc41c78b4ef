"""Buried pages worth a click. They are good first, and different from each other second."""

import numpy as np

from sidelight.answer import Find
from sidelight.clusters import limits
from sidelight.clusters.features import finds as find_features
from sidelight.clusters.outline import Group
from sidelight.clusters.pages import Pages
from sidelight.clusters.reasons import explained
from sidelight.clusters.sample import Matrix
from sidelight.clusters.weights import Score

WORTH = 0.47  # The least probability of a find.
RETELLING = 0.5  # The word similarity to a top result from which a page only retells it.
REDUNDANCY = 0.8  # What a page loses by its similarity to a find before it.
SAME_SITE = 0.15  # What it loses if such a find has its site.


def worth_of(pages: Pages, find_score: Score) -> Matrix:
    """By result of the sample: the probability that it is worth a click, or 0 if it was read already."""
    if not pages.is_top.any():  # Nobody can tell what it adds to a first page that was not seen.
        return np.zeros(len(pages.is_top), np.float32)
    is_retelling = (pages.space.word_similarity[:, pages.is_top] > RETELLING).any(axis=1)
    return np.asarray(find_score.probability(find_features.FEATURES, pages) * ~(pages.is_top | is_retelling))


def finds_of(pages: Pages, worth: Matrix, groups: list[Group]) -> list[Find]:
    """All that deserve it, best first."""
    return explained(pages, _best_first(pages, worth), groups)


def _best_first(pages: Pages, worth: Matrix) -> list[int]:
    """By maximal marginal relevance."""
    site = pages.sample.site[pages.sample.rows]
    is_open, penalty = worth >= WORTH, np.zeros(len(worth))
    places: list[int] = []
    while is_open.any() and len(places) < limits.MOST_FINDS + limits.MOST_SPARE_FINDS:
        place = int(np.where(is_open, worth - penalty, -np.inf).argmax())
        places.append(place)
        is_open[place] = False
        redundancy = REDUNDANCY * pages.space.similarity[place] + SAME_SITE * (site == site[place])
        penalty = np.maximum(penalty, redundancy)
    return places
