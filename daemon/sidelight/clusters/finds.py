"""Buried pages worth a click: the best on each subject that the first page lacks or says too little of."""

import numpy as np

from sidelight.answer import Answer, Find
from sidelight.clusters import limits, parameters
from sidelight.clusters.concepts import Concepts
from sidelight.clusters.outline import Outline
from sidelight.clusters.sample import Sample
from sidelight.clusters.subjects import TitlePhrases, missing_labels
from sidelight.clusters.substance import substance
from sidelight.clusters.terms import telling_words
from sidelight.jit import Flags
from sidelight.text.tokens import numbered

NEIGHBOURS = 3
TRIED = 4 * limits.MOST_FINDS  # A page whose subject cannot be named is passed over.


def finds_of(sample: Sample, concepts: Concepts, outline: Outline, answer: Answer) -> list[Find]:
    """Each next find is the page of most substance that is least like anything read so far."""
    is_top = np.isin(sample.rows, sample.original[sample.ranks <= limits.FIRST_PAGE])
    if not outline.groups or is_top.all():
        return []
    similarity, groups = outline.similarity, [part for g in outline.groups for part in (g, *g.aspects)]
    members = np.array([group.degrees[sample.rows] > 0 for group in groups])
    # A page that others agree with is on the search's subject, and no stray.
    support = np.sort(similarity, axis=1)[:, -NEIGHBOURS:].mean(axis=1)
    worth = substance(sample, [result.kind for result in answer.results]) + support / 2
    subjects, titles = missing_labels(sample, concepts, groups, is_top), TitlePhrases(sample, is_top)
    for meaning in answer.also_means:
        subjects |= {int(sample.place[row]): meaning.label for row in meaning.indexes}
    worth[list(subjects)] += parameters.MISSING
    _, site = numbered(sample.analysis.documents[row].address.site or row for row in sample.rows.tolist())
    worth[is_top] = -np.inf
    is_read, finds = is_top.copy(), list[Find]()
    for _ in range(TRIED):
        values = worth - parameters.NOVELTY * similarity[:, is_read].max(axis=1, initial=0)
        place = int(values.argmax())
        if values[place] < parameters.WORTH or len(finds) == limits.MOST_FINDS:
            break
        worth[place] = -np.inf
        label = subjects.get(place) or titles.best(place)
        if not label or label in [find.label for find in finds]:
            continue
        near = np.where(is_top & members[members[:, place]].any(axis=0), similarity[place], -np.inf)
        like = int(sample.rows[near.argmax()]) if near.max() >= parameters.BELONGING else None
        finds.append(_find(sample, int(sample.rows[place]), like, label, is_top))
        is_read[place] = True
        worth[[other for other in subjects if subjects[other] == label]] = -np.inf
        worth[site == site[place]] -= parameters.MISSING
    return finds


def _find(sample: Sample, row: int, like: int | None, label: str, is_top: Flags) -> Find:
    def words_among(has: Flags) -> list[str]:
        return telling_words(sample, np.array([row]), sample.idf * has)[0]

    def terms_of(rows: list[int]) -> Flags:
        return np.bincount(sample.words.term, sample.entries_of(rows), len(sample.idf)) > 0

    adds = words_among(~terms_of(sample.rows[is_top].tolist()))
    if like is not None and (shared := words_among(terms_of([like]))):
        return Find(row, like, shared, adds, label)
    return Find(row, None, [label], adds, label)
