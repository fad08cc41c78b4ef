"""The groups to show, and the aspects inside the large ones."""

from typing import NamedTuple

import numpy as np

from sidelight.clusters import limits
from sidelight.clusters.candidates import Candidates
from sidelight.clusters.choosing import choose, degrees_of
from sidelight.clusters.concepts import Concepts
from sidelight.clusters.names import Names
from sidelight.clusters.sample import Sample
from sidelight.clusters.scoring import Scored, evidence_of, scored_candidates
from sidelight.clusters.spreading import spread
from sidelight.clusters.weights import Weights
from sidelight.jit import Flags, Floats


class Group(NamedTuple):
    name: int  # Its place in the names.
    degrees: Floats  # By every result: 0 for one that is no member, and for a repeat.
    aspects: list["Group"]


class Outline(NamedTuple):
    scored: Scored
    groups: list[Group]  # The largest first.
    rest: list[Group]  # Meanings for which there is no room.
    are_meanings: bool  # Of the query, and not aspects of one subject.


def outline_of(
    sample: Sample, concepts: Concepts, names: Names, weights: Weights, granularity: int
) -> Outline:
    evidence = evidence_of(sample, np.arange(len(sample.rows)), concepts, names)
    scored = scored_candidates(evidence, concepts, weights)
    groups, rest = _chosen_groups(scored, sample.is_original, granularity)
    are_meanings = evidence.meanings.are_distinct and evidence.meanings.query_is_a_name and bool(groups)

    # A large group opens into aspects by the same steps, on its members alone and under other names.
    taken = [group.name for group in groups + rest]
    for parent in groups:
        is_member = parent.degrees > 0
        (part,) = is_member[sample.rows].nonzero()
        is_main_meaning = evidence.meanings.are_distinct and 3 * len(part) > len(sample.rows)
        if len(part) < limits.SHORT_LIST or not (is_main_meaning or is_member.sum() >= limits.LARGE_GROUP):
            continue
        inside = scored_candidates(evidence_of(sample, part, concepts, names), concepts, weights)
        is_free = ~np.isin(names.subject[inside.candidates.name], names.subject[taken])
        aspects, _ = _chosen_groups(
            inside._replace(goodness=inside.goodness * is_free), is_member, granularity
        )
        parent.aspects.extend(aspects)
        taken += [aspect.name for aspect in aspects]
    return Outline(scored, groups, rest, are_meanings)


def _chosen_groups(scored: Scored, among: Flags, granularity: int) -> tuple[list[Group], list[Group]]:
    """Those that are shown, and the other meanings. One group alone tells nothing apart."""
    chosen, room = choose(scored, granularity), limits.MOST_GROUPS + 2 * granularity
    if len(chosen) < 2:
        return [], []
    shown = _groups(scored.candidates, chosen[:room], among)
    meanings = [candidate for candidate in chosen[room:] if scored.candidates.is_meaning[candidate]]
    rest = _groups(scored.candidates, meanings, among) if meanings else []
    return sorted(shown, key=lambda group: -np.count_nonzero(group.degrees)), rest


def _groups(candidates: Candidates, chosen: list[int], among: Flags) -> list[Group]:
    space = candidates.evidence.space
    degrees = np.zeros((len(chosen), len(among)))
    degrees[:, space.sample.rows[space.part]] = degrees_of(candidates, chosen)
    degrees = spread(space.sample, degrees, among)
    return [Group(int(name), own, []) for name, own in zip(candidates.name[chosen], degrees, strict=True)]
