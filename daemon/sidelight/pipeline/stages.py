"""Text, model, concepts, clusters: the stages of one answer, each once and in order."""

import msgspec

from sidelight import model
from sidelight.answer import Answer, ShownResult
from sidelight.clusters import parameters
from sidelight.clusters.concepts import concepts_of
from sidelight.clusters.finds import finds_of
from sidelight.clusters.kinds import kind_of
from sidelight.clusters.names import names_in
from sidelight.clusters.outline import outline
from sidelight.clusters.presenting import cluster_of
from sidelight.clusters.rare_meanings import rare_meanings
from sidelight.clusters.sample import Sample, sample_of
from sidelight.concepts import Checkpoint, top_concepts
from sidelight.pipeline.ranking import Ranked
from sidelight.search import Search
from sidelight.text.analysis import Analysis, analyse, content_stems
from sidelight.text.context import context_of

BUDGET = 200_000_000  # Of the concept search: about a second.


class Work(msgspec.Struct, frozen=True):
    """What an answer leaves for the next page of its search. It saves time, and changes no answer."""

    searched: Checkpoint | None = None
    vectors: dict[bytes, bytes] = {}


def run_stages(search: Search, ranked: Ranked, earlier: Work) -> tuple[Answer, Work]:
    settings = search.settings
    analysis = analyse(ranked.results, search.query, whole=settings.method != "sidelight")
    language = analysis.vocabulary.language.code
    try:
        encoder = model.require(language) if language == "en" and settings.method == "sidelight" else None
        return _answer(search, ranked, earlier, analysis, encoder)
    except model.ModelError as error:
        answer, work = _answer(search, ranked, earlier, analysis, None)
        answer.model_notice = error.notice()
        return answer, work


def _answer(
    search: Search, ranked: Ranked, earlier: Work, analysis: Analysis, encoder: model.Encoder | None
) -> tuple[Answer, Work]:
    settings = search.settings
    vectors = model.Vectors(encoder, earlier.vectors) if encoder else None
    sample = sample_of(analysis, ranked.ranks, vectors)
    n, delta = settings.n or parameters.N, settings.delta or parameters.DELTA
    context = context_of(analysis, ranked.ranks, sample.rows)
    top = top_concepts(context, n, delta, budget=BUDGET, resume=earlier.searched)
    concepts = concepts_of(sample, top)
    answer = Answer(
        id=search.id,
        query=search.query,
        settings=search.settings,
        language=analysis.vocabulary.language.code,
        exact=top.exact,
        model=encoder.model.name if encoder else None,
        clusters=[],
        other=[],
        names=names_in(sample, concepts),
        results=_shown_results(ranked, sample),
    )
    if settings.method == "sidelight":
        found = outline(sample, concepts, settings.granularity)
        answer.n, answer.delta, answer.meanings = n, delta, found.are_meanings
        answer.clusters = [cluster_of(sample, concepts, group) for group in found.groups]
        answer.also_means = rare_meanings(sample, found)
        answer.finds = finds_of(sample, concepts, found, answer)
    else:
        from sidelight.chen import chen_clusters  # Brings in SciPy, which nothing else needs.

        answer.clusters = chen_clusters(
            *content_stems(analysis), settings.method, settings.k, settings.granularity
        )
    clustered = {member.index for cluster in answer.clusters for member in cluster.members}
    answer.other = [row for row in range(len(answer.results)) if row not in clustered]
    return answer, Work(top.checkpoint(), vectors.used if vectors else {})


def _shown_results(ranked: Ranked, sample: Sample) -> list[ShownResult]:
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
            kind=kind_of(document),
        )
        for row, (result, rank, document, original) in enumerate(rows)
    ]
