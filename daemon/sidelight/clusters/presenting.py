"""Groups as the clusters of an answer."""

from zlib import crc32

import numpy as np

from sidelight import answer
from sidelight.clusters.names import NO_PHRASE, Names
from sidelight.clusters.outline import Group
from sidelight.clusters.sample import Sample
from sidelight.clusters.spelling import heading
from sidelight.clusters.subtopics import subtopics_of
from sidelight.clusters.terms import group_weights, telling_words
from sidelight.jit import Longs


def cluster_of(sample: Sample, names: Names, group: Group) -> answer.Cluster:
    label = heading(names.each[group.name].text, sample.analysis.vocabulary.language.code)
    aspects = [cluster_of(sample, names, aspect) for aspect in group.aspects]
    concepts = _concepts(sample, names, group)
    return answer.Cluster(f"{crc32(label.encode()):08x}", label, _members(sample, group), concepts, aspects)


def _members(sample: Sample, group: Group) -> list[answer.Member]:
    """A repeat goes wherever its original does."""
    (rows,) = group.degrees.nonzero()
    terms = dict(zip(rows.tolist(), telling_words(sample, rows, group_weights(sample, rows)), strict=True))
    degrees = group.degrees.round(3).tolist()
    (indexes,) = group.degrees[sample.original].nonzero()
    return [
        answer.Member(index, degrees[original], terms[original])
        for index, original in zip(indexes.tolist(), sample.original[indexes].tolist(), strict=True)
    ]


def _concepts(sample: Sample, names: Names, group: Group) -> list[answer.Subtopic]:
    """That of the label, and then the sub-topics."""
    wording = names.wording
    language, is_member = sample.analysis.vocabulary.language.code, group.degrees > 0

    def concept(text: str, rows: Longs) -> answer.Subtopic:
        return answer.Subtopic(heading(text, language), [text], np.unique(rows[is_member[rows]]).tolist())

    def of_phrase(phrase: int) -> answer.Subtopic:
        return concept(wording.written(phrase), wording.row[wording.phrase == phrase])

    if names.phrase[group.name] == NO_PHRASE:
        own = concept(names.each[group.name].text, sample.rows[names.extent[group.name]])
    else:
        own = of_phrase(names.phrase[group.name])
    (part,) = is_member[sample.rows].nonzero()
    return [own, *map(of_phrase, subtopics_of(wording, part, names.each[group.name].terms))]
