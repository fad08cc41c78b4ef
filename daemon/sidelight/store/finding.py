"""Finding a page again: which stored results match a question, and how well."""

import unicodedata
from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import cache
from itertools import islice
from operator import itemgetter

import msgspec
import regex

from sidelight.store.pages import PagedSearch
from sidelight.store.stems import ALGORITHMS, stem
from sidelight.store.words import UNSPACED_RUN, beneath_title, folded

SAME_WORD, SAME_STEM, SAME_START = 3, 2, 1
HEADING_WEIGHT = 2  # A word of a title or a query says more about a page than one beneath it.
RANKED_AT_A_TIME = 300  # A vague question need not wait for the whole history to be read.

_WORD = regex.compile(r"[\p{L}\p{M}\p{N}]+(?:\+\+|[+#](?![\p{L}\p{N}]))?")  # C++ and C# are not C.


class Match(msgspec.Struct):
    rank: int | None
    title: str
    snippet: str
    url: str | None
    link: str | None
    site: str | None
    terms: list[str]  # The words that matched, as this result writes them.


class Summary(msgspec.Struct):
    search: str
    query: str
    engine: str
    time: datetime
    results: int
    matches: list[Match]


class Term:
    """One word of a question."""

    def __init__(self, typed: str) -> None:
        self._typed = typed
        self._plain, self._signs = _spelling(typed)
        self._unspaced = bool(UNSPACED_RUN.match(typed))
        self._root = cache(self._root_in)

    def needle(self, languages: set[str | None]) -> str:
        """What the stored words of a page must hold for this to match there."""
        if self._unspaced:
            return self._plain
        if self._signs:
            return f" {self._plain} "
        return " " + min(map(self._root, _stemmed_in(*languages)), key=len)

    def strength(self, word: str, language: str | None) -> int:
        plain, signs = _spelling(word)
        if (plain, signs) == (self._plain, self._signs):
            return SAME_WORD
        if self._signs:
            return 0
        if self._unspaced:
            return SAME_STEM if self._plain in plain else 0
        rooted = [each for each in _stemmed_in(language) if not signs and plain.startswith(self._root(each))]
        if any(folded(stem(word, each)) == folded(stem(self._typed, each)) for each in rooted):
            return SAME_STEM
        return SAME_START if plain.startswith(self._plain) else 0

    def _root_in(self, language: str) -> str:
        """How all its forms begin. A stem's last letter may be the stemmer's own: "studi" for "study"."""
        stemmed = folded(stem(self._typed, language)).strip()
        root = stemmed[:-1] or stemmed
        while not self._plain.startswith(root):
            root = root[:-1]
        return root


class Question:
    """A search matches if each term is in its query or in one and the same result."""

    def __init__(self, text: str) -> None:
        self._is_blank = not text.strip()
        self._terms = [Term(word) for word in _words(text)]
        self._strengths = cache(self._strengths_of)

    def needles(self, languages: set[str | None]) -> list[str]:
        return [term.needle(languages) for term in self._terms]

    def best_first(self, newest_first: Iterable[PagedSearch]) -> Iterator[Summary]:
        """Of equally good searches the newest comes first, so a blank question lists them by time."""
        if self._is_blank:
            yield from (_summary(search, len(search.results()), []) for search in newest_first)
        elif self._terms:
            scored = filter(None, map(self._scored, newest_first))
            while block := list(islice(scored, RANKED_AT_A_TIME)):
                yield from (summary for _, summary in sorted(block, key=itemgetter(0), reverse=True))

    def _scored(self, search: PagedSearch) -> tuple[int, Summary] | None:
        results, language = search.results(), search.language
        in_query, _ = self._look(search.query, language)
        # Where the query has every term, the results that are listed have them all too.
        wanted = [term for term, strength in enumerate(in_query) if all(in_query) or not strength]
        matches = []
        for result in results:
            in_title, title_words = self._look(result.title or "", language)
            beneath, other_words = self._look(beneath_title(result), language)
            own = [max(HEADING_WEIGHT * high, low) for high, low in zip(in_title, beneath, strict=True)]
            if all(own[term] for term in wanted):
                texts = result.title or "", result.snippet or "", result.url, result.link, result.site
                terms = list(dict.fromkeys(title_words + other_words))
                matches.append((sum(own), Match(result.rank, *texts, terms)))
        if not (matches or all(in_query)):
            return None
        matches.sort(key=itemgetter(0), reverse=True)
        score = HEADING_WEIGHT * sum(in_query) + (matches[0][0] if matches else 0)
        return score, _summary(search, len(results), [match for _, match in matches])

    def _look(self, text: str, language: str | None) -> tuple[list[int], list[str]]:
        """How strongly the text has each term, and in which words."""
        hits = {word: found for word in _words(text) if any(found := self._strengths(word, language))}
        columns = zip([0] * len(self._terms), *hits.values(), strict=True)
        return list(map(max, columns)), list(hits)

    def _strengths_of(self, word: str, language: str | None) -> list[int]:
        return [term.strength(word, language) for term in self._terms]


def _summary(search: PagedSearch, count: int, matches: list[Match]) -> Summary:
    return Summary(search.id, search.query, search.engine, search.started, count, matches)


def _words(text: str) -> list[str]:
    if not text.isascii():
        text = UNSPACED_RUN.sub(r" \g<0> ", unicodedata.normalize("NFKC", text))
    return list(dict.fromkeys(_WORD.findall(text)))


def _spelling(word: str) -> tuple[str, str]:
    letters = word.rstrip("+#")
    return folded(letters).strip(), word.removeprefix(letters)


def _stemmed_in(*languages: str | None) -> set[str]:
    """English too: searches in any language bring English results."""
    return {"en", *(language for language in languages if language in ALGORITHMS)}
