"""Buried pages worth a click: the best on each subject that the first page lacks or says too little of."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from sidelight.answer import Cluster, Find, Kind, Mention
from sidelight.clusters import limits, parameters
from sidelight.clusters.grouping import Group
from sidelight.clusters.sample import Matrix, Sample
from sidelight.clusters.terms import telling_words
from sidelight.jit import Flags, Floats
from sidelight.text.tokens import BODY, numbered

FULL_SNIPPET = 25  # Words.
BY_KIND = {"forum": 0.1, "docs": 0.1, "reference": 0.1, "paper": 0.1, "shop": -0.1, "video": -0.1}


class Subject(NamedTuple):
    label: str
    rows: list[int]
    truth: Floats  # By result of the sample: how plainly it is on the subject, from 0 to 1.
    around: list[int]  # The members of the group that it lies in.


def subjects_of(
    sample: Sample, groups: list[Group], clusters: list[Cluster], around: list[int]
) -> Iterator[Subject]:
    """The groups, their aspects and their sub-topics."""
    for group, cluster in zip(groups, clusters, strict=True):
        rows = [member.index for member in cluster.members]
        truth = np.where(
            group.label.truth >= 1, np.minimum(group.label.truth + (not sample.embedding), 2) / 2, 0
        )
        yield Subject(cluster.label, rows, truth, around)
        yield from subjects_of(sample, group.aspects, cluster.aspects, rows)
        yield from (in_titles(sample, Mention(c.label, 0, c.extent), rows) for c in cluster.concepts[1:])


def in_titles(sample: Sample, mention: Mention, around: list[int]) -> Subject:
    """A passing mention does not make a page worth a click."""
    truth = np.zeros(len(sample.rows))
    for row in mention.indexes:
        if sample.place[row] >= 0 and mention.label.lower() in sample.analysis.documents[row].title.lower():
            truth[sample.place[row]] = 0.4
    return Subject(mention.label, mention.indexes, truth, around)


def finds_of(
    sample: Sample, similarity: Matrix, subjects: list[Subject], kinds: list[Kind | None]
) -> list[Find]:
    """Each next find is the page that best shows its subject, and is least like anything read so far."""
    if not subjects:
        return []
    is_top = np.isin(sample.rows, sample.original[sample.ranks <= limits.FIRST_PAGE])
    members = np.array([np.isin(sample.rows, subject.rows) for subject in subjects])
    truth = members * np.array([subject.truth for subject in subjects])
    _, site = numbered(sample.analysis.documents[row].address.site or row for row in sample.rows.tolist())
    typical = members.astype(np.float32) @ similarity / np.maximum(members.sum(axis=1, keepdims=True) - 1, 1)
    is_missing = ~(truth[:, is_top] > 0).any(axis=1, keepdims=True)
    worth = _substance(sample, kinds)[sample.rows] + typical / 2 + truth / 4 + parameters.MISSING * is_missing
    is_open = (truth > 0) & ~is_top
    nearest, finds = similarity[:, is_top].max(axis=1, initial=0), list[Find]()
    while len(finds) < limits.MOST_FINDS:
        values = np.where(is_open, worth - parameters.NOVELTY * nearest, -np.inf)
        subject, place = np.unravel_index(values.argmax(), values.shape)
        if values[subject, place] < parameters.WORTH:
            break
        finds.append(_find(sample, subjects[subject], int(sample.rows[place]), similarity[place], is_top))
        is_open[members[:, place]] = False
        worth[:, site == site[place]] -= parameters.WORTH / 2
        nearest = np.maximum(nearest, similarity[place])
    return finds


def _substance(sample: Sample, kinds: list[Kind | None]) -> Floats:
    """By result: signs of a page with something to say. Shop fronts and copies gather at a list's end."""
    tokens = sample.analysis.tokens
    length = np.bincount(tokens.row, tokens.field == BODY, len(kinds))
    is_home = np.array([document.address.is_home for document in sample.analysis.documents])
    by_kind = np.array([BY_KIND.get(kind or "", 0) for kind in kinds])
    depth = np.log(np.minimum(sample.ranks / limits.FIRST_PAGE, 10))
    return np.asarray(0.2 * np.minimum(length / FULL_SNIPPET, 1) - 0.1 * is_home + by_kind - 0.05 * depth)


def _find(sample: Sample, subject: Subject, row: int, similarity: Floats, is_top: Flags) -> Find:
    """It is `like` the nearest top result of its group, if they share a word."""

    def words_of(rows: list[int]) -> Flags:
        return np.bincount(sample.words.term, sample.entries_of(rows), len(sample.idf)) > 0

    (adds,) = telling_words(sample, np.array([row]), sample.idf * ~words_of(sample.rows[is_top].tolist()))
    is_near = is_top & np.isin(sample.rows, subject.around + subject.rows)
    if is_near.any():
        like = int(sample.rows[np.where(is_near, similarity, -np.inf).argmax()])
        if shared := telling_words(sample, np.array([row]), sample.idf * words_of([like]))[0]:
            return Find(row, like, shared, adds, subject.label)
    return Find(row, None, [subject.label], adds, subject.label)
