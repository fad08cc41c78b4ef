"""Which results belong to each group, and how much."""

import numpy as np

from sidelight.clusters import parameters
from sidelight.clusters.parameters import Style
from sidelight.clusters.sample import Matrix, Sample
from sidelight.clusters.similarity import fit, word_weights
from sidelight.jit import Flags, Floats

OVERLAP = 0.7  # A result joins its closest group, and any that is nearly as close.
USUAL_GROUP = 8


def affinity_of(similarity: Matrix, groups: Flags) -> Floats:
    """By group and result. It brings in the results that use other words than the concepts'."""
    return np.asarray(fit(similarity, groups) * _size_bias(groups))


def _size_bias(groups: Flags) -> Floats:
    return np.asarray((groups.sum(axis=1, keepdims=True) / USUAL_GROUP) ** parameters.SIZE_BIAS)


def degrees_of(affinity: Floats) -> Floats:
    """From 0 for no member towards 1."""
    is_member = (affinity >= parameters.BELONGING) & (affinity >= OVERLAP * affinity.max(axis=0))
    return np.where(is_member, affinity / (np.abs(affinity) + 2 * parameters.BELONGING), 0)


def true_degrees(affinity: Floats, is_true: Flags) -> Floats:
    """Only a true label draws a result into a second group."""
    return np.asarray(degrees_of(affinity) * (is_true | (affinity == affinity.max(axis=0))))


def trimmed(degrees: Floats, is_sure: Flags, share: float | Floats) -> Floats:
    """Each group lets its loosest members go, until that share of those that stay are sure ones."""
    doubtful = degrees * ~is_sure
    room = (1 / share - 1) * np.count_nonzero(degrees * is_sure, axis=1, keepdims=True)
    place = np.argsort(-doubtful, axis=1, kind="stable").argsort(axis=1) + 1
    return np.asarray(degrees * (is_sure | (place <= room)))


def spread(sample: Sample, degrees: Floats, among: Flags, style: Style) -> Floats:
    """Each of the results `among` that is outside the sample joins the group whose words it has."""
    entries, outside = among[sample.words.row], among & (sample.place < 0)
    row, term = sample.words.row[entries], sample.words.term[entries]
    if not outside[row].any():
        return degrees
    weights = word_weights(sample, entries, style)
    centres = (np.bincount(term, weights * group[row]) / (group.sum() + 1) for group in degrees > 0)
    fits = np.array([np.bincount(row, weights * centre[term], len(among)) for centre in centres])
    return np.where(outside, degrees_of(parameters.WORDS_ALONE * fits * _size_bias(degrees > 0)), degrees)
