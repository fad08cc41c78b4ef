"""Text, model, concepts, clusters: the stages of one answer, each once and in order."""

from typing import NamedTuple

import msgspec

from sidelight import model
from sidelight.answer import Answer, Kind, ShownResult
from sidelight.clusters import limits
from sidelight.clusters.concepts import Concepts, concepts_of
from sidelight.clusters.finds import finds_of
from sidelight.clusters.grouping import grouping_of
from sidelight.clusters.kinds import kinds_of
from sidelight.clusters.mentions import names_in
from sidelight.clusters.names import Names, names_of
from sidelight.clusters.presenting import cluster_of
from sidelight.clusters.rare_meanings import rare_meanings
from sidelight.clusters.sample import Sample, sample_of
from sidelight.clusters.topics import topics_of
from sidelight.concepts import Checkpoint, TopConcepts, top_concepts
from sidelight.pipeline.ranking import Ranked
from sidelight.search import Search, Settings
from sidelight.steering.matching import Matcher
from sidelight.text.analysis import Analysis, analyse, content_stems
from sidelight.text.context import context_of

# Enough to reach the concepts of two results in a list of a hundred, and those of a few in a longer one.
N, LONG_LIST, N_FOR_LONG_LIST = 800, 100, 2000
DELTA = 1.0  # One topic, one word rarer than one in a thousand, or two commoner ones.
BUDGET = 200_000_000  # Of the concept search: about a second.


class Work(msgspec.Struct, frozen=True):
    """What an answer leaves for the next page of its search. It saves time, and changes no answer."""

    searched: Checkpoint | None = None
    vectors: dict[bytes, bytes] = {}


class Prepared(NamedTuple):
    """A search up to its concepts: all that no fitted weight affects."""

    sample: Sample
    top: TopConcepts
    concepts: Concepts
    names: Names
    kinds: list[Kind | None]


class Outcome(NamedTuple):
    answer: Answer
    work: Work
    matcher: Matcher


def run_stages(search: Search, ranked: Ranked, earlier: Work, with_model: bool) -> Outcome:
    """Raises `ModelError` if the model is missing or fails."""
    settings, is_default_method = search.settings, search.settings.method == "sidelight"
    analysis = analyse(ranked.results, search.query, whole=not is_default_method)
    language = analysis.vocabulary.language.code
    encoder = model.require(language) if with_model and is_default_method else None
    sample, top, concepts, names, kinds = prepare(analysis, ranked.ranks, settings, earlier, encoder)
    grouping = grouping_of(sample, concepts, names, kinds, settings.granularity)
    answer = Answer(
        id=search.id,
        query=search.query,
        settings=settings,
        language=language,
        exact=top.exact,
        model=encoder.model.name if encoder else None,
        clusters=[],
        other=[],
        names=names_in(sample, concepts),
        results=_shown_results(ranked, sample, kinds),
    )
    if is_default_method:
        answer.n, answer.delta = top.question.n, top.question.delta
    else:
        from sidelight.chen import chen_clusters  # Brings in SciPy, which nothing else needs.

        stems, written = content_stems(analysis)
        answer.clusters = chen_clusters(stems, written, settings.method, settings.k, settings.granularity)
    if grouping and is_default_method:  # The other methods use it only for steering.
        outline = grouping.outline
        answer.clusters = [cluster_of(sample, names, group) for group in outline.groups]
        answer.meanings = outline.are_meanings
        answer.also_means = rare_meanings(sample, outline)
        finds = finds_of(grouping.pages, grouping.worth, outline.groups)
        answer.finds, answer.spare_finds = finds[: limits.MOST_FINDS], finds[limits.MOST_FINDS :]
    clustered = {member.index for cluster in answer.clusters for member in cluster.members}
    answer.other = [row for row in range(len(answer.results)) if row not in clustered]
    vectors = sample.embedding.vectors
    return Outcome(answer, Work(top.checkpoint(), vectors.used if vectors else {}), Matcher(sample, grouping))


def prepare(
    analysis: Analysis, ranks: list[int], settings: Settings, earlier: Work, encoder: model.Encoder | None
) -> Prepared:
    vectors = model.Vectors(encoder, earlier.vectors) if encoder else None
    sample = sample_of(analysis, ranks, vectors)
    has_topic = topics_of(sample)
    context = context_of(analysis, ranks, sample.rows, has_topic)
    n = settings.n or (N if len(sample.rows) <= LONG_LIST else N_FOR_LONG_LIST)
    top = top_concepts(context, n, settings.delta or DELTA, budget=BUDGET, resume=earlier.searched)
    concepts = concepts_of(sample, context, top, has_topic)
    kinds = kinds_of(analysis.documents, ranks, analysis.query)
    return Prepared(sample, top, concepts, names_of(sample, concepts), kinds)


def _shown_results(ranked: Ranked, sample: Sample, kinds: list[Kind | None]) -> list[ShownResult]:
    rows = zip(ranked.results, ranked.ranks, sample.analysis.documents, sample.original.tolist(), strict=True)
    return [
        ShownResult(
            rank=rank,
            title=result.title or "",
            snippet=result.snippet or "",
            url=result.url,
            link=result.link,
            site=document.address.site,
            host=document.address.host or None,
            date=document.date,
            summary=document.summary,
            repeat_of=None if original == row else original,
            kind=kinds[row],
        )
        for row, (result, rank, document, original) in enumerate(rows)
    ]
