"""In a long list, the results outside the sample join groups by their words."""

import numpy as np

from sidelight.clusters.meanings import size_bias
from sidelight.clusters.merging import LEAST_SIMILARITY
from sidelight.clusters.sample import Sample
from sidelight.clusters.similarity import WORDS_ALONE_SCALE, tf_idf
from sidelight.jit import Flags, Floats


def spread(sample: Sample, degrees: Floats, among: Flags) -> Floats:
    """`degrees` are by group and by every result. Each result `among` joins the centroid that is nearest."""
    entries, is_outside = among[sample.words.row], among & (sample.place < 0)
    row, term = sample.words.row[entries], sample.words.term[entries]
    if not is_outside[row].any():
        return degrees
    weights, groups = tf_idf(sample, entries, sample.embedding.blends.meanings), degrees > 0
    centroids = (np.bincount(term, weights * group[row]) / (group.sum() + 1) for group in groups)
    cosines = np.array([np.bincount(row, weights * centroid[term], len(among)) for centroid in centroids])
    affinity = WORDS_ALONE_SCALE * cosines * size_bias(groups)
    joins = is_outside & (affinity == affinity.max(axis=0)) & (affinity >= 2 * LEAST_SIMILARITY)
    return np.where(joins, np.minimum(affinity, 1), degrees)
