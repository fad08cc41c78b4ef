"""The groups to show: meanings for an ambiguous query, aspects for a single subject, and aspects inside."""

from typing import NamedTuple

import numpy as np

from sidelight.clusters import limits, parameters
from sidelight.clusters.concepts import Concepts
from sidelight.clusters.grouping import Gathering, Group, gather, name
from sidelight.clusters.sample import Matrix, Sample
from sidelight.clusters.similarity import fit, word_similarity
from sidelight.text.tables import QUERY, STOP

NAME_SHARE = 0.85  # Several words are one name if this share of the results have them in a row.
LEAST_COVERED = 0.4  # Meanings that leave more of the list out are no help.


class Outline(NamedTuple):
    groups: list[Group]
    are_meanings: bool
    rare: list[Group]  # Meanings for which there is no room.
    similarity: Matrix


def outline(sample: Sample, concepts: Concepts, granularity: int) -> Outline:
    everything, nothing = np.arange(len(sample.rows)), np.zeros(len(concepts.uses), bool)
    is_original = sample.is_original
    if not len(concepts.extents):
        return Outline([], False, [], np.zeros((0, 0), np.float32))
    gathering = gather(sample, concepts, everything, parameters.MEANINGS, granularity)
    kinship, is_name = _kinship(sample, gathering), _query_is_a_name(sample)
    groups, is_short = [], len(everything) < limits.SHORT_LIST
    if kinship < _most_kinship(sample, is_name, is_short):
        groups = name(sample, concepts, gathering, nothing, is_original)
    are_apart = np.count_nonzero(sum(group.degrees for group in groups)) >= LEAST_COVERED * is_original.sum()
    if not are_apart:
        if is_short:
            return Outline([], False, [], gathering.similarity)
        for finer in (0, 2):  # Where all the results say much the same, only finer groups have names.
            gathering = gather(sample, concepts, everything, parameters.ASPECTS, granularity + finer)
            if groups := name(sample, concepts, gathering, nothing, is_original):
                break
    barred = concepts.wording.same_as([group.label.phrase for group in groups])
    groups, rare = _best_and_rest(sample, gathering, groups)
    for parent in groups:
        is_member = parent.degrees > 0
        (part,) = is_member[sample.rows].nonzero()
        is_large = is_member.sum() >= limits.LARGE_GROUP or (are_apart and 3 * len(part) > len(everything))
        if is_large and len(part) >= limits.SHORT_LIST:
            inside = gather(sample, concepts, part, parameters.ASPECTS, granularity)
            aspects = name(sample, concepts, inside, barred, is_member)
            parent.aspects.extend(_best_and_rest(sample, inside, aspects)[0])
            barred |= concepts.wording.same_as([aspect.label.phrase for aspect in parent.aspects])
    # Groups that are only fairly apart are best found as meanings, but may be sides of one thing.
    are_meanings = bool(are_apart and is_name and kinship < parameters.APART / 2)
    return Outline(groups, are_meanings, rare if are_apart else [], gathering.similarity)


def _most_kinship(sample: Sample, is_name: bool, is_short: bool) -> float:
    """The model finds a description's aspects well, and keeps one page's groups from being mere chance."""
    if not sample.embedding:
        return parameters.APART
    return parameters.APART * (0.75 if not is_name else 1.5 if is_short else 1)


def _best_and_rest(
    sample: Sample, gathering: Gathering, groups: list[Group]
) -> tuple[list[Group], list[Group]]:
    """Where there is not room for all, a true name and a subject unlike the others' count beside size."""
    if len(groups) <= limits.MOST_GROUPS:
        return groups, []
    members = np.array([group.degrees[sample.rows[gathering.part]] > 0 for group in groups])
    to_the_rest = np.maximum((fit(gathering.similarity, members) * ~members).mean(axis=1), 0)
    worth = np.array([group.label.score * np.sqrt(np.count_nonzero(group.degrees)) for group in groups])
    order = np.argsort(-worth / (parameters.BELONGING + 2 * to_the_rest), kind="stable").tolist()
    best, rest = sorted(order[: limits.MOST_GROUPS]), order[limits.MOST_GROUPS :]
    return [groups[at] for at in best], [groups[at] for at in rest]


def _kinship(sample: Sample, gathering: Gathering) -> float:
    """The words' similarity across the groups, over that within them. Meanings share hardly a word."""
    members = gathering.groups.astype(np.float32)
    sums = members @ word_similarity(sample, gathering.part, gathering.style) @ members.T
    if len(members) < 2 or not sums.trace():
        return np.inf
    sizes = members.sum(axis=1)
    across = (sums.sum() - sums.trace()) / (sizes.sum() ** 2 - (sizes**2).sum())
    return float(across / (sums.trace() / (sizes * (sizes - 1)).sum()))


def _query_is_a_name(sample: Sample) -> bool:
    """A description, such as "cheap flights to Rome", has one subject."""
    tokens, length = sample.analysis.tokens, len(sample.analysis.vocabulary.query)
    if length < 2:
        return True
    row, is_asked = tokens.row[tokens.kind & STOP == 0], tokens.kind[tokens.kind & STOP == 0] & QUERY > 0
    in_a_row = np.convolve(is_asked, np.ones(length), "same")[: len(row)] == length
    return len(np.unique(row[in_a_row])) >= NAME_SHARE * len(sample.ranks)
