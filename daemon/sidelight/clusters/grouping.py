"""From concepts to named groups: choose, merge, name, and bring in the results that use other words."""

from typing import NamedTuple

import numpy as np

from sidelight.clusters import limits, parameters
from sidelight.clusters.choosing import choose, groups_of
from sidelight.clusters.concepts import Concepts
from sidelight.clusters.labels import Label, Namer
from sidelight.clusters.members import affinity_of, spread, trimmed, true_degrees
from sidelight.clusters.merging import merge
from sidelight.clusters.parameters import Style
from sidelight.clusters.sample import Matrix, Sample
from sidelight.clusters.similarity import model_vectors, similarity_of
from sidelight.jit import Flags, Floats, Longs

Named = list[tuple[Label, Flags]]


class Gathering(NamedTuple):
    """Groups, as yet unnamed, of the results at the places `part` in the sample."""

    part: Longs
    style: Style
    similarity: Matrix
    threshold: float
    chosen: Flags  # The concepts that they were merged from.
    groups: Flags


class Group(NamedTuple):
    label: Label
    degrees: Floats  # By result; 0 for one that is no member, and for a repeat.
    aspects: list["Group"]


def gather(sample: Sample, concepts: Concepts, part: Longs, style: Style, granularity: int) -> Gathering:
    similarity = similarity_of(sample, part, style)
    threshold = parameters.MERGE * limits.GRANULARITY_STEP**granularity
    extents = concepts.extents[:, part]
    sizes = extents.sum(axis=1)
    chosen = choose(extents[(sizes > 1) & (sizes <= style.largest * len(part))], similarity)
    groups = _largest_first(merge(chosen, similarity, threshold, style.largest * len(part)))
    if len(groups):
        affinity = affinity_of(similarity, groups)
        groups = groups_of(
            np.where(affinity.max(axis=0) >= parameters.BELONGING, affinity.argmax(axis=0), -1)
        )
    return Gathering(part, style, similarity, threshold, chosen, _largest_first(groups))


def name(
    sample: Sample, concepts: Concepts, gathering: Gathering, barred: Flags, among: Flags
) -> list[Group]:
    """The groups that have a fair name, the largest first; or none, as a single one tells nothing apart."""
    part, style, *_ = gathering
    namer = Namer(
        sample, concepts, part, sample.embedding and model_vectors(sample.embedding, part, style), barred
    )
    groups = gathering.groups[: 2 * limits.MOST_GROUPS]
    found = _one_for_each_subject(
        concepts, [each for g in groups for each in _whole_or_parts(namer, gathering, g)]
    )
    if len(found) < 2:
        return []
    labels = [label for label, _ in found]
    degrees = np.zeros((len(labels), len(among)))
    degrees[:, sample.rows[part]] = _graded(namer, gathering, found)
    degrees = spread(sample, degrees, among, style)
    sizes = np.count_nonzero(degrees, axis=1)
    named = [Group(labels[at], degrees[at], []) for at in np.argsort(-sizes, kind="stable") if sizes[at] > 1]
    return named if len(named) > 1 else []


def _one_for_each_subject(concepts: Concepts, named: Named) -> Named:
    by_subject: dict[frozenset[int], tuple[Label, Flags]] = {}
    for label, members in named:
        subject = concepts.wording.subject(label.phrase)
        first_label, earlier = by_subject.get(subject, (label, members))
        by_subject[subject] = first_label, members | earlier
    return list(by_subject.values())


def _graded(namer: Namer, gathering: Gathering, named: Named) -> Floats:
    """The degrees of the gathering's results in each group."""
    concepts, part = namer.concepts, gathering.part
    labels, groups = zip(*named, strict=True)
    is_true = np.array([label.truth[part] >= 1 for label in labels])
    degrees = true_degrees(affinity_of(gathering.similarity, np.array(groups)), is_true)
    if namer.sample.embedding:  # Only the model shows that a label is true of a result that uses other words.
        degrees = trimmed(degrees, is_true, parameters.TRUE_SHARE)
    phrases = [label.phrase for label in labels]
    said_share = parameters.SAID_SHARE * (1 + concepts.wording.named[phrases, None])
    return trimmed(degrees, concepts.says[np.ix_(phrases, part)], said_share)


def _whole_or_parts(namer: Namer, gathering: Gathering, group: Flags) -> Named:
    """A very large group, or one without a good name, may be several things that were merged too far."""
    label = namer.label(group)
    whole = [(label, group)] if label else []
    is_too_large = group.mean() > gathering.style.largest
    if label and label.score >= parameters.GOOD_NAME and not is_too_large:
        return whole
    pieces = _largest_first(gathering.chosen & group)
    pieces = merge(pieces, gathering.similarity, 2 * gathering.threshold, group.sum() - 1)
    parts = [
        (label, piece) for piece in pieces if 2 < piece.sum() < group.sum() and (label := namer.label(piece))
    ]
    return parts if is_too_large and len(parts) > 1 else max(whole, parts, key=_well_named)


def _well_named(named: Named) -> float:
    return sum(min(label.score, parameters.GOOD_NAME) * int(group.sum()) for label, group in named)


def _largest_first(groups: Flags) -> Flags:
    """Those of two results or more."""
    sizes = groups.sum(axis=1)
    return groups[np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes > 1)]]
