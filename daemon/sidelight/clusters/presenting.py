"""Groups as the clusters of an answer."""

from zlib import crc32

from sidelight import answer
from sidelight.clusters.concepts import Concepts
from sidelight.clusters.grouping import Group
from sidelight.clusters.labels import heading
from sidelight.clusters.sample import Sample
from sidelight.clusters.subtopics import subtopics_of
from sidelight.clusters.terms import group_weights, telling_words


def cluster_of(sample: Sample, concepts: Concepts, group: Group) -> answer.Cluster:
    """A repeat goes wherever its original does."""
    language, (rows,) = sample.analysis.vocabulary.language.code, group.degrees.nonzero()
    terms = dict(zip(rows.tolist(), telling_words(sample, rows, group_weights(sample, rows)), strict=True))
    degrees, (indexes,) = group.degrees.round(3).tolist(), group.degrees[sample.original].nonzero()
    members = [
        answer.Member(index, degrees[original], terms[original])
        for index, original in zip(indexes.tolist(), sample.original[indexes].tolist(), strict=True)
    ]
    subtopics = []
    for phrase, extent in subtopics_of(sample, concepts, group):
        text = concepts.wording.written(phrase)
        subtopics.append(answer.Subtopic(heading(text, language), [text], extent.tolist()))
    label = heading(group.label.text, language)
    aspects = [cluster_of(sample, concepts, aspect) for aspect in group.aspects]
    return answer.Cluster(f"{crc32(label.encode()):08x}", label, members, subtopics, aspects)
