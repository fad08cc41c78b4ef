"""Training examples for each score, from subtopic labels and readers' grades."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from corpus import FIRST_PAGE, Case
from grades import GradedGroup, Grades
from measuring import Plain, query_key
from sidelight.clusters.candidates import Candidates
from sidelight.clusters.evidence import Evidence
from sidelight.clusters.features import finds, groups, members, wholeness
from sidelight.clusters.names import Names, phrase_names, topic_names
from sidelight.clusters.pages import Pages
from sidelight.clusters.scoring import Scored
from sidelight.clusters.weights import Feature, Score
from sidelight.jit import Flags
from sidelight.pipeline.stages import Prepared
from sidelight.steering import liking, wanting
from sidelight.text.lookup import terms_of

NAMES_PER_SUBTOPIC = 3
SUBTOPIC_WEIGHT = 0.2  # Against a reader's word on the very name and result.
NAMES_IT = 0.4  # The cosine from which a name stands for a subtopic's description.
WANTED_WEIGHT = 3.0  # Few buried pages are named as wanted, so each weighs more.
NEARLY_EQUAL = 0.7  # A Dice coefficient.
# These label only some meanings, so a result with no label may well belong with others.
PARTLY_LABELLED = ("ambient", "semeval", "moresque")
# A false label or a spam page costs a searcher more than a dull one.
COSTS = {"misleading": 1.5, "junk": 1.5, "off": 3.0}


class Examples(NamedTuple):
    features: NDArray[np.float32]  # A row for each.
    is_positive: Flags
    weight: NDArray[np.float64]
    fold_key: NDArray[np.int64]


def examples_of(case: Case, features: Any, is_positive: Any, weight: Any) -> Examples:
    count = len(is_positive)
    weights, keys = np.broadcast_to(weight, count).astype(float), np.full(count, query_key(case.search.query))
    return Examples(features, np.array(is_positive, bool), weights, keys)


def table(features: Sequence[Feature[Any]], subject: Any) -> NDArray[np.float32]:
    """The features along the last axis."""
    return np.stack(np.broadcast_arrays(*(feature(subject) for feature in features)), -1).astype(np.float32)


def subtopics(labelling: Plain, rows: NDArray[np.int64]) -> tuple[list[str], Flags]:
    """Their descriptions, and by subtopic and result whether it is a member."""
    keys = list(labelling["subtopics"])
    is_member = np.array([[key in labelling["labels"][row] for row in rows] for key in keys], bool)
    return list(labelling["subtopics"].values()), is_member


def member_examples(case: Case, evidence: Evidence) -> list[Examples]:
    """The results of a subtopic belong under the names that say what its description says."""
    sample, features, found = evidence.space.sample, table(members.FEATURES, evidence), []
    for labelling in case.labellings:
        descriptions, is_member = subtopics(labelling, sample.rows)
        is_judged = is_member.any(axis=0) | (case.source not in PARTLY_LABELLED)
        seeds = evidence.seed & is_judged
        vectors = sample.embedding.directions_of(sample.embedding.of([text.lower() for text in descriptions]))
        described = terms_of(descriptions, sample.analysis.vocabulary)
        for own, vector, terms in zip(is_member, vectors, described, strict=True):
            precision = (seeds & own).sum(axis=1) / (seeds.sum(axis=1) + 0.5)
            is_said = np.array([name.terms <= set(terms) for name in evidence.names.each], bool)
            cosines = evidence.directions @ vector
            fit = (cosines + precision / 10) * (precision > 0.5) * ((cosines > NAMES_IT) | is_said)
            weight = SUBTOPIC_WEIGHT / len(case.labellings)
            for name in np.argsort(-fit)[: min(NAMES_PER_SUBTOPIC, np.count_nonzero(fit > 0))]:
                rows = features[name, is_judged]
                found.append(examples_of(case, rows, own[is_judged], weight))
    return found


def graded_member_examples(case: Case, evidence: Evidence, grades: Grades) -> list[Examples]:
    """Readers judged the likeliest results for some names. The others are taken not to belong."""
    rows, features = evidence.space.sample.rows, table(members.FEATURES, evidence)
    place_of, found = _places(evidence.names), []
    for graded in grades.names:
        if (name := place_of.get(graded.label.lower())) is not None:
            is_judged = np.isin(rows, graded.asked) | ~evidence.seed[name]
            found.append(
                examples_of(case, features[name, is_judged], np.isin(rows, graded.true)[is_judged], 1)
            )
    return found


def group_examples(case: Case, evidence: Evidence, member_score: Score, grades: Grades) -> list[Examples]:
    """Each graded group is rebuilt as a candidate, whichever program showed it."""
    sample, place_of = evidence.space.sample, _places(evidence.names)

    def members_of(group: GradedGroup) -> Flags:
        return np.isin(sample.rows, sample.original[group.members])

    graded = [g for g in grades.groups if g.label.lower() in place_of and members_of(g).sum() > 1]
    if not graded:
        return []
    candidates = Candidates(
        evidence,
        belonging=member_score.probability(members.FEATURES, evidence),
        name=np.array([place_of[group.label.lower()] for group in graded]),
        members=np.array([members_of(group) for group in graded]),
        is_meaning=np.zeros(len(graded), bool),
    )
    is_good = [group.grade == "good" for group in graded]
    costs = [COSTS.get(group.grade, 1) for group in graded]
    return [examples_of(case, table(groups.FEATURES, candidates), is_good, costs)]


def whole_examples(case: Case, scored: Scored) -> list[Examples]:
    """A group is whole if it nearly equals a subtopic. Those that would never be shown do not count."""
    candidates = scored.candidates
    _, is_member = subtopics(case.labellings[0], candidates.evidence.space.sample.rows)
    judged = candidates.members & (is_member.any(axis=0) | (case.source not in PARTLY_LABELLED))
    shared = judged.astype(float) @ is_member.T
    dice = 2 * shared / np.maximum(judged.sum(axis=1)[:, None] + is_member.sum(axis=1), 1)
    kept = (judged.sum(axis=1) > 1) & (scored.goodness > 0.3)
    is_whole, weight = dice.max(axis=1) > NEARLY_EQUAL, 0.3 if case.source in PARTLY_LABELLED else 1
    return [examples_of(case, table(wholeness.FEATURES, candidates)[kept], is_whole[kept], weight)]


def _places(names: Names) -> dict[str, int]:
    return {name.text.lower(): place for place, name in enumerate(names.each)}


def with_graded_labels(work: Prepared, grades: Grades) -> Names:
    """The search's names, and every other graded label that is a phrase of its results or a topic."""
    sample, wording = work.sample, work.concepts.wording
    labels = {group.label.lower() for group in grades.groups} | {name.label.lower() for name in grades.names}
    labels -= set(_places(work.names))
    if not labels:
        return work.names
    used = np.flatnonzero(wording.extents.any(axis=1)).tolist()
    phrases = phrase_names(
        sample, wording, [each for each in used if wording.written(each).lower() in labels]
    )
    labels -= {name.text.lower() for name in phrases}
    known = sample.embedding.topics.names if sample.embedding.topics.can_be_shown else []
    topics = topic_names(sample, work.concepts, [t for t, name in enumerate(known) if name.lower() in labels])
    return Names(sample, wording, work.names.each + phrases + topics)


def find_examples(case: Case, pages: Pages, grades: Grades) -> list[Examples]:
    """Graded pages. Where a labelling names the few best buried pages, those also stand against the rest."""
    rows, features = pages.sample.rows, table(finds.FEATURES, pages)
    is_graded = np.isin(rows, list(grades.finds)) & ~pages.is_top
    given = [grades.finds[row] for row in rows[is_graded].tolist()]
    costs = [COSTS.get(grade, 1) for grade in given]
    found = [examples_of(case, features[is_graded], [grade == "worth" for grade in given], costs)]
    for labelling in case.labellings:
        if labelling.get("wanted"):
            is_wanted = np.isin(rows[~pages.is_top], labelling["wanted"])
            weights = np.where(is_wanted, WANTED_WEIGHT, 1)
            found.append(examples_of(case, features[~pages.is_top], is_wanted, weights))
    return found


def want_examples(case: Case, pages: Pages, grades: Grades) -> list[Examples]:
    """Readers' wishes, and subtopics' descriptions, each with the results that fit it."""
    rows = pages.sample.rows
    wishes = {text: np.isin(rows, fitting) for text, fitting in grades.wishes.items()}
    if case.labellings and case.source not in PARTLY_LABELLED:
        wishes.update(zip(*subtopics(case.labellings[0], rows), strict=True))
    return [
        examples_of(case, table(wanting.FEATURES, wanting.Wanting(pages.space, text)), fits, 1)
        for text, fits in wishes.items()
    ]


def like_examples(case: Case, pages: Pages) -> list[Examples]:
    """A top result is like the others of its subtopic."""
    _, is_member = subtopics(case.labellings[0], pages.sample.rows)
    found = []
    for place in np.flatnonzero(is_member.any(axis=0))[:FIRST_PAGE].tolist():
        is_other = np.arange(len(pages.is_top)) != place
        rows = table(liking.FEATURES, liking.Liking(pages, place))[is_other]
        shares_subtopic = np.asarray(is_member[is_member[:, place]].any(axis=0))
        found.append(examples_of(case, rows, shares_subtopic[is_other], 1))
    return found
