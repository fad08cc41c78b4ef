"""Text analysis: from results to cleaned documents, tokens and phrases."""

from collections.abc import Sequence
from typing import NamedTuple

from sidelight.search import Result
from sidelight.text.boilerplate import without_site_repeats
from sidelight.text.budget import within_budget
from sidelight.text.documents import Document, read_document
from sidelight.text.fields import query_text
from sidelight.text.phrases import Occurrences, find_phrases
from sidelight.text.tables import VAGUE, word_tables
from sidelight.text.tokens import PATH, Tokens, Vocabulary, tokenise


class Analysis(NamedTuple):
    query: str  # Without its operators.
    documents: list[Document]
    tokens: Tokens
    vocabulary: Vocabulary
    occurrences: Occurrences

    def written(self, occurrence: int) -> str:
        return self.tokens.written(self.occurrences.start[occurrence], self.occurrences.length[occurrence])


def analyse(results: Sequence[Result], query: str, whole: bool = False) -> Analysis:
    """Long fields are truncated, as budget.py says; far less so if the `whole` text is asked for."""
    tables, query = word_tables(), query_text(query)
    documents = [read_document(result, tables.header.calendar) for result in results]
    sites = [document.address.site for document in documents]
    titles = without_site_repeats([document.title for document in documents], sites, are_titles=True)
    bodies = without_site_repeats([document.body for document in documents], sites, are_titles=False)
    paths = [document.address.path_words for document in documents]
    texts = [text for fields in zip(titles, bodies, paths, strict=True) for text in fields]
    texts = within_budget(texts, len(results), whole)
    tokens, vocabulary = tokenise(texts, query, tables)
    return Analysis(query, documents, tokens, vocabulary, find_phrases(tokens))


def content_stems(analysis: Analysis) -> tuple[list[list[str]], dict[str, str]]:
    """Each result's content words as stems, in order, and each stem's first surface form."""
    tokens = analysis.tokens
    stems: list[list[str]] = [[] for _ in analysis.documents]
    written: dict[str, str] = {}
    for token in ((tokens.kind & ~VAGUE == 0) & (tokens.field != PATH)).nonzero()[0].tolist():
        stem = analysis.vocabulary.stems[tokens.term[token]]
        stems[tokens.row[token]].append(stem)
        written.setdefault(stem, tokens.written(token))
    return stems, written
