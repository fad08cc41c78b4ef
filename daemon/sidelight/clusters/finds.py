"""Buried pages worth a click: the best on each subject that the first page lacks or says too little of."""

import numpy as np

from sidelight.answer import Answer, Find, Kind
from sidelight.clusters import limits, parameters
from sidelight.clusters.concepts import Concepts
from sidelight.clusters.grouping import Group
from sidelight.clusters.labels import heading, weight_as_label
from sidelight.clusters.outline import Outline
from sidelight.clusters.sample import Sample
from sidelight.clusters.terms import telling_words
from sidelight.jit import Flags, Floats
from sidelight.text.tokens import BODY, numbered

FULL_SNIPPET = 25  # Words.
BY_KIND = {"forum": 0.1, "docs": 0.1, "reference": 0.1, "paper": 0.1, "shop": -0.1, "video": -0.1}
NEIGHBOURS = 3


def finds_of(sample: Sample, concepts: Concepts, outline: Outline, answer: Answer) -> list[Find]:
    """Each next find is the page of most substance that is least like anything read so far."""
    if not outline.groups:
        return []
    similarity, groups = outline.similarity, [part for g in outline.groups for part in (g, *g.aspects)]
    members = np.array([group.degrees[sample.rows] > 0 for group in groups])
    is_top = np.isin(sample.rows, sample.original[sample.ranks <= limits.FIRST_PAGE])
    subjects = _subjects(sample, concepts, groups, is_top)
    for meaning in answer.also_means:
        subjects |= {int(sample.place[row]): meaning.label for row in meaning.indexes}
    _, site = numbered(sample.analysis.documents[row].address.site or row for row in sample.rows.tolist())
    # A page that others agree with is on the search's subject, and no stray.
    support = np.sort(similarity, axis=1)[:, -NEIGHBOURS:].mean(axis=1)
    worth = _substance(sample, [result.kind for result in answer.results])[sample.rows] + support / 2
    is_open = ~is_top & np.isin(np.arange(len(is_top)), list(subjects))
    is_read, finds = is_top.copy(), list[Find]()
    while len(finds) < limits.MOST_FINDS:
        is_missing = members[~members[:, is_read].any(axis=1)].any(axis=0)
        values = (
            worth
            + parameters.MISSING * is_missing
            - parameters.NOVELTY * similarity[:, is_read].max(axis=1, initial=0)
        )
        place = int(np.where(is_open, values, -np.inf).argmax())
        if not is_open[place] or values[place] < parameters.WORTH:
            break
        near = np.where(is_top & members[members[:, place]].any(axis=0), similarity[place], -np.inf)
        like = int(sample.rows[near.argmax()]) if near.max() >= parameters.BELONGING else None
        finds.append(_find(sample, int(sample.rows[place]), like, subjects[place], is_top))
        is_read[place] = True
        is_open[[other for other in subjects if subjects[other] == subjects[place]]] = False
        worth[site == site[place]] -= parameters.MISSING
    return finds


def _subjects(sample: Sample, concepts: Concepts, groups: list[Group], is_top: Flags) -> dict[int, str]:
    """What each result has that the top ten lack: its group's label, or else a phrase of its title."""
    wording, language = concepts.wording, sample.analysis.vocabulary.language.code
    in_title = np.zeros((len(concepts.uses), len(is_top) + 1), bool)
    in_title[wording.phrase[wording.in_title], sample.place[wording.row[wording.in_title]]] = True
    worth = weight_as_label(wording) * ~concepts.says[:, is_top].any(axis=1)
    worth = (worth * (worth >= parameters.GOOD_NAME) * np.log1p(wording.titles + 1))[:, None] * in_title[
        :, :-1
    ]
    subjects = {place: int(worth[:, place].argmax()) for place in np.flatnonzero(worth.any(axis=0)).tolist()}
    for group in groups:
        is_member = group.degrees[sample.rows] > 0
        # A passing mention is not enough: the title says it, or the model is sure.
        is_plain = is_member & (in_title[group.label.phrase, :-1] | (group.label.truth > 1))
        if not (is_plain & is_top).any():
            subjects |= dict.fromkeys(np.flatnonzero(is_plain).tolist(), group.label.phrase)
    texts = {phrase: heading(wording.written(phrase), language) for phrase in set(subjects.values())}
    return {place: texts[phrase] for place, phrase in subjects.items()}


def _substance(sample: Sample, kinds: list[Kind | None]) -> Floats:
    """By result: signs of a page with something to say. Shop fronts and copies gather at a list's end."""
    tokens = sample.analysis.tokens
    fullness = np.minimum(np.bincount(tokens.row, tokens.field == BODY, len(kinds)) / FULL_SNIPPET, 1)
    is_home = np.array([document.address.is_home for document in sample.analysis.documents])
    by_kind = np.array([BY_KIND.get(kind or "", 0) for kind in kinds])
    depth = np.minimum(sample.ranks / max(len(kinds), 100), 1)
    return np.asarray(0.2 * fullness - 0.15 * depth - 0.1 * is_home + by_kind)


def _find(sample: Sample, row: int, like: int | None, label: str, is_top: Flags) -> Find:
    def words_among(has: Flags) -> list[str]:
        return telling_words(sample, np.array([row]), sample.idf * has)[0]

    def terms_of(rows: list[int]) -> Flags:
        return np.bincount(sample.words.term, sample.entries_of(rows), len(sample.idf)) > 0

    adds = words_among(~terms_of(sample.rows[is_top].tolist()))
    if like is not None and (shared := words_among(terms_of([like]))):
        return Find(row, like, shared, adds, label)
    return Find(row, None, [label], adds, label)
