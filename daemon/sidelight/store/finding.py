"""Full-text and semantic search over stored searches and saved pages, with site and date filters."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from itertools import islice
from typing import Literal, NamedTuple, Protocol, TypeVar

import msgspec

from sidelight.store import meaning
from sidelight.store.history import History
from sidelight.store.meaning import Embedding
from sidelight.store.pages import identity
from sidelight.store.queries import SearchHeader
from sidelight.store.question import SAME_START, SAME_STEM, Matcher, Question, Strengths
from sidelight.store.saved import SavedPage, SavedPages, SavedRecord

SEARCHES_PER_READ = 500
EMBEDDED_PER_QUESTION = 100  # A history from an earlier release has no vectors, and could take minutes.

Value = TypeVar("Value")
PageKind = Literal["opened", "starred"]


class RunInStore(Protocol):
    """Runs one short step on the history. The daemon stores new pages between the steps."""

    def __call__(self, step: Callable[[History], Value], /) -> Value: ...


class Match(msgspec.Struct):
    rank: int | None
    title: str
    snippet: str
    url: str | None
    link: str | None
    site: str | None
    terms: list[str]  # The words that matched, as this result writes them.


class FoundSearch(msgspec.Struct):
    search: str
    query: str
    engine: str
    time: datetime
    results: int
    matches: list[Match]
    by_meaning: bool  # Whether its query matched by meaning, and not by words.
    pages: list[SavedPage] = []  # Those that were opened or starred in this search.
    stars: int = 0  # How many were given in this search, and would be forgotten with it.


class Hit(NamedTuple):
    """A result that matches."""

    score: int
    page: int
    position: int  # In the page's word index.


class Candidate(NamedTuple):
    """A search, and how its query matches."""

    header: SearchHeader
    in_query: Strengths
    cosine: float  # 0 unless it matches by meaning.


class Relevance(NamedTuple):
    """The sort key of searches."""

    score: int
    cosine: float


class Finder:
    """Answers one question."""

    def __init__(self, run: RunInStore, question: Question) -> None:
        self._run = run
        self._question = question
        self._embeddings: dict[str | None, Embedding | None] = {}  # The question's, by model.

    def pages(
        self, kind: PageKind | None = None, offset: int = 0, limit: int | None = None
    ) -> list[SavedPage]:
        """Best first, and of equals the newest."""
        question, saved = self._question, self._saved_pages()
        records = [record for record in saved.records if question.covers(record.time)]
        if kind:
            records = [record for record in records if record.is_star == (kind == "starred")]
        cosines = self._cosines(records, saved.embeddings, meaning.RELATED) if question.has_meaning else {}
        pages = []
        for record in saved.one_for_each_page(matching_records(question, records, cosines))[offset:][:limit]:
            page, matcher = saved.page(record), question.matcher(record.language)
            page.terms = matcher.matched_words(record.result)
            page.by_meaning = not all(_record_strengths(matcher, record).by_term)
            pages.append(page)
        return pages

    def searches(self, offset: int = 0, limit: int | None = None) -> Iterator[FoundSearch]:
        """Best first, and of equals the newest. So a blank question lists them by time."""
        question = self._question
        end = offset + limit if limit else None
        needed = end if question.is_blank else None
        headers = self._run(lambda history: history.headers(question.since, question.before, needed))
        cosines = {}
        if question.has_meaning:
            stored = self._run(lambda history: history.saved.query_embeddings())
            cosines = self._cosines(headers, stored, meaning.CLOSE)
        ranked: Iterable[SearchHeader] = headers
        if not question.is_blank:
            ranked = self._best_first(headers, cosines) if question.can_match else []
        saved = self._saved_pages()
        records_by_search = defaultdict(list)
        for record in saved.records:
            records_by_search[record.search].append(record)
        for header in islice(ranked, offset, end):
            if found := self._describe(header, header.id in cosines):
                records = records_by_search[header.id]
                found.pages = list(map(saved.page, saved.one_for_each_page(records)))
                found.stars = sum(record.is_star for record in records)
                yield found

    def _saved_pages(self) -> SavedPages:
        return self._run(lambda history: history.saved.pages())

    def _cosines(
        self,
        items: Sequence[SavedRecord | SearchHeader],
        stored: Mapping[str, Embedding],
        thresholds: Mapping[str, float],
    ) -> dict[str, float]:
        """By id, for the items that match by meaning. The first few that lack a vector get it now."""
        embeddings, may_embed = {}, EMBEDDED_PER_QUESTION
        for item in items:
            if asked := self._question_embedding(item.language):
                embedding = stored.get(item.id)
                if may_embed and (embedding is None or embedding.model != asked.model):
                    embedding = self._embed(item)
                    may_embed -= 1
                if embedding:
                    embeddings[item.id] = embedding
        return meaning.similar(list(filter(None, self._embeddings.values())), embeddings, thresholds)

    def _question_embedding(self, language: str | None) -> Embedding | None:
        model = meaning.model_name(language)
        if model not in self._embeddings:
            self._embeddings[model] = meaning.embed(self._question.text, language)
        return self._embeddings[model]

    def _embed(self, item: SavedRecord | SearchHeader) -> Embedding | None:
        return self._run(lambda history: history.saved.embed(item))

    def _best_first(self, headers: list[SearchHeader], cosines: dict[str, float]) -> Iterator[SearchHeader]:
        """Searches whose query matches come first. The others' pages are read only if more are wanted."""
        by_query, by_results = list[Candidate](), list[Candidate]()
        for header in headers:
            matcher = self._question.matcher(header.language)
            in_query = matcher.in_query(header.query)
            is_similar = header.id in cosines and _has_every_name(matcher, in_query)
            query_matches = is_similar or min(in_query.by_term, default=0) >= SAME_STEM
            candidate = Candidate(header, in_query, cosines[header.id] if is_similar else 0.0)
            (by_query if query_matches else by_results).append(candidate)
        yield from self._ranked(by_query)
        yield from self._ranked(by_results)

    def _ranked(self, candidates: list[Candidate]) -> list[SearchHeader]:
        relevances = {}
        for start in range(0, len(candidates), SEARCHES_PER_READ):
            batch = candidates[start : start + SEARCHES_PER_READ]
            for candidate, indexes in zip(batch, self._word_indexes(batch), strict=True):
                if relevance := self._relevance(candidate, indexes):
                    relevances[candidate.header] = relevance
        return sorted(relevances, key=relevances.__getitem__, reverse=True)

    def _word_indexes(self, candidates: list[Candidate]) -> list[dict[int, str]]:
        return self._run(lambda history: history.word_indexes([each.header.id for each in candidates]))

    def _relevance(self, candidate: Candidate, indexes: dict[int, str]) -> Relevance | None:
        """A search matches if each term is in its query or in one and the same result, or by its meaning."""
        header, in_query, cosine = candidate
        hits = _hits(self._question.matcher(header.language), in_query, indexes)
        # A query is on no site, so with a site only results count.
        if not hits and (self._question.site or not (all(in_query.by_term) or cosine)):
            return None
        best_hit = max((hit.score for hit in hits), default=0)
        return Relevance(in_query.score + best_hit, cosine)

    def _describe(self, header: SearchHeader, is_similar: bool) -> FoundSearch | None:
        """None if the search has been forgotten meanwhile."""
        is_blank = self._question.is_blank
        search, indexes = self._run(
            lambda history: (
                history.stored(header.id),
                [{}] if is_blank else history.word_indexes([header.id]),
            )
        )
        if search is None:
            return None
        matcher = self._question.matcher(header.language)
        in_query = matcher.in_query(header.query)
        results = search.results()
        posted = {number: page.results() for number, page in search.pages.items()}
        scores: dict[object, int] = {}
        for hit in _hits(matcher, in_query, indexes[0]):
            for result in posted[hit.page][hit.position : hit.position + 1]:  # The index has no checksum.
                scores.setdefault(identity(result), hit.score)
        matching = [result for result in results if identity(result) in scores]
        matching.sort(key=lambda result: scores[identity(result)], reverse=True)
        matches = [
            Match(r.rank, r.title or "", r.snippet or "", r.url, r.link, r.site, matcher.matched_words(r))
            for r in matching
        ]
        by_meaning = is_similar and not (matches or all(in_query.by_term))
        return FoundSearch(
            search.id, search.query, search.engine, search.started, len(results), matches, by_meaning
        )


def matching_records(
    question: Question,
    records: list[SavedRecord],
    cosines: dict[str, float],
    least_strength: int = SAME_START,
) -> list[SavedRecord]:
    """Those with every term in the page or its query come first, then those that have a cosine."""
    if question.is_blank:
        return records
    ranks: dict[str, tuple[int, float]] = {}
    for record in records if question.can_match else []:
        matcher = question.matcher(record.language)
        cosine = cosines.get(record.id, 0.0)
        if not (cosine or all(term.may_be_in(record.line + record.query_tokens) for term in matcher.terms)):
            continue
        if matcher.in_result(record.line) is None:
            continue
        strengths = _record_strengths(matcher, record)
        if all(strength >= least_strength for strength in strengths.by_term):
            ranks[record.id] = strengths.score, cosine
        elif cosine and _has_every_name(matcher, strengths):
            ranks[record.id] = 0, cosine
    found = [record for record in records if record.id in ranks]
    return sorted(found, key=lambda record: ranks[record.id], reverse=True)


def _record_strengths(matcher: Matcher, record: SavedRecord) -> Strengths:
    in_query = matcher.in_query(record.query)
    in_page = matcher.in_result(record.line) or in_query
    return Strengths(list(map(max, in_query.by_term, in_page.by_term)), in_query.score + in_page.score)


def _has_every_name(matcher: Matcher, strengths: Strengths) -> bool:
    """A name such as "example.org" must match by its words: the model would take it for "example"."""
    return all(
        strength or not term.site for term, strength in zip(matcher.terms, strengths.by_term, strict=True)
    )


def _hits(matcher: Matcher, in_query: Strengths, indexes: dict[int, str]) -> list[Hit]:
    """The results with every term that the query lacks. If it lacks none, those with every term."""
    lacking = [number for number, strength in enumerate(in_query.by_term) if not strength]
    wanted = lacking or range(len(matcher.terms))
    hits = []
    for page, index in indexes.items():
        if not index or not all(matcher.terms[number].may_be_in(index) for number in wanted):
            continue
        lines = list(enumerate(index.split("\n")))
        for number in wanted:
            lines = [(position, line) for position, line in lines if matcher.terms[number].may_be_in(line)]
        for position, line in lines:
            strengths = matcher.in_result(line)
            if strengths and all(strengths.by_term[number] for number in wanted):
                hits.append(Hit(strengths.score, page, position))
    return hits
