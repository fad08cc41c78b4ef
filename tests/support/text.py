"""Analysed text, in shapes that are easy to assert on."""

from typing import NamedTuple

from sidelight.search import Result
from sidelight.text.analysis import analyse


class Token(NamedTuple):
    written: str
    term: int
    field: int
    joined: bool
    kind: int
    rarity: float


def tokens_of(analysis, row):
    tokens, rarity = analysis.tokens, analysis.vocabulary.rarity
    columns = tokens.term, tokens.field, tokens.joined, tokens.kind
    return [
        Token(tokens.written(at), *(column[at].item() for column in columns), rarity[tokens.term[at]])
        for at in (tokens.row == row).nonzero()[0]
    ]


def analysed(snippet=None, query="", *, title="", url=None):
    """A search with one result."""
    return analyse([Result(title=title, snippet=snippet, url=url)], query)


def read(*arguments, **options):
    return tokens_of(analysed(*arguments, **options), 0)


def written(tokens, *, kind=0):
    """All words as written, or those of the kind."""
    return [token.written for token in tokens if not kind or token.kind & kind]


def phrases(*arguments, **options):
    analysis = analysed(*arguments, **options)
    return [analysis.written(occurrence) for occurrence in analysis.occurrences.first]
