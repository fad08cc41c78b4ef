"""Lexical matching for history search. A *question* is its query, as opposed to a stored search's query."""

from datetime import datetime
from functools import cache
from typing import NamedTuple

import regex

from sidelight.errors import InputError
from sidelight.search import Result
from sidelight.store import word_index
from sidelight.store.word_index import ACCENTED, UNSPACED_RUN, token
from sidelight.text.languages import ENGLISH, LANGUAGES, Language, stems

# How strongly a text matches one term.
ON_SITE, SAME_WORD, SAME_STEM, SAME_START = 10, 3, 2, 1
HEADING_WEIGHT = 2  # A word of a title or a query says more about a page than one of its snippet.
MAX_LENGTH = 500

_SITE_FILTER = regex.compile(r"(?<!\S)site:(\S*)", regex.IGNORECASE)
_DOTTED_NAME = regex.compile(r"\w\w\.\p{L}")
_LANGUAGES = {language.code: language for language in LANGUAGES}


class Word:
    """A typed word, which matches itself, words with its stem, and words that start with it."""

    def __init__(self, typed: str, languages: set[Language]) -> None:
        self._plain, accented = _spellings(token(typed))
        self._is_unspaced = bool(UNSPACED_RUN.match(typed))
        self._stems = {language: stems([accented], language)[0] for language in languages}
        # What a text must contain to match. Testing for it is much faster than looking at each token.
        self.needle = self._plain if self._is_unspaced else f" {self._common_prefix()}"
        self._candidates = regex.compile(f"{regex.escape(self.needle)}[^ ]*", cache_pattern=False)
        self._token_strength = cache(self._strength_of_token)

    def strength(self, tokens: str) -> int:
        if self.needle not in tokens:
            return 0
        if self._is_unspaced:
            return SAME_WORD if f" {self._plain} " in tokens else SAME_STEM
        return max(map(self._token_strength, self._candidates.findall(tokens)))

    def _strength_of_token(self, found: str) -> int:
        plain, accented = _spellings(found.strip())
        if plain == self._plain:
            return SAME_WORD
        if any(stems([accented], language) == [stem] for language, stem in self._stems.items()):
            return SAME_STEM
        return SAME_START if plain.startswith(self._plain) else 0

    def _common_prefix(self) -> str:
        """How all forms of the word start. A stem's last letter may be the stemmer's: "studi" for "study"."""
        prefix = self._plain
        for stem in self._stems.values():
            while len(prefix) > 1 and not stem[:-1].startswith(prefix):
                prefix = prefix[:-1]
        return prefix


class Term:
    """A typed word or compound. "wi-fi" matches "WiFi", and also a text with both "wi" and "fi"."""

    def __init__(self, typed: str, languages: set[Language]) -> None:
        self._whole = Word(typed, languages)
        parts = word_index.words(typed)
        self._parts = [Word(part, languages) for part in parts] if len(parts) > 1 else []
        # A name such as "example.org" or "node.js" matches only as a site, or with its parts side by side.
        self.site = word_index.host_in(typed) if _DOTTED_NAME.search(typed) else None
        self._phrase = f" {' '.join(map(token, parts))}".replace(" www ", " ", 1)

    def may_be_in(self, index: str) -> bool:
        if self._whole.needle in index or (self.site and self._phrase in index):
            return True
        return bool(self._parts) and all(part.needle in index for part in self._parts)

    def strength(self, tokens: str) -> int:
        if not self._parts:
            return self._whole.strength(tokens)
        if self.site:
            in_parts = SAME_START if self._phrase in tokens else 0
        else:
            in_parts = min(part.strength(tokens) for part in self._parts)
        return max(self._whole.strength(tokens), in_parts)

    def is_matched_by(self, word: str) -> bool:
        tokens = f" {token(word)} "
        return any(each.strength(tokens) for each in (self._whole, *self._parts))


class Strengths(NamedTuple):
    """How one text matches each term."""

    by_term: list[int]
    score: int


class Matcher:
    """A question's terms, stemmed for the searches in one language."""

    def __init__(self, typed: list[str], site: str, language: str | None) -> None:
        # English too, since searches in any language bring English results.
        languages = {ENGLISH, _LANGUAGES.get(language or "", ENGLISH)}
        self.terms = [Term(word, languages) for word in typed]
        self._site = site
        self._is_match = cache(lambda word: any(term.is_matched_by(word) for term in self.terms))

    def in_query(self, query: str) -> Strengths:
        tokens = word_index.indexed(query)
        by_term = [term.strength(tokens) for term in self.terms]
        return Strengths(by_term, HEADING_WEIGHT * sum(by_term))

    def in_result(self, line: str) -> Strengths | None:
        """For a line of the word index. None if the result is not on the site that was asked for."""
        title, _, rest = line.partition("\t")
        beneath, _, host = rest.partition("\t")
        if self._site and not _is_on(host, self._site):
            return None
        by_term, score = [], 0
        for term in self.terms:
            on_site = ON_SITE if term.site and _is_on(host, term.site) else 0
            in_title, elsewhere = term.strength(title), on_site or term.strength(beneath)
            by_term.append(max(in_title, elsewhere))
            score += max(HEADING_WEIGHT * in_title, elsewhere)
        return Strengths(by_term, score)

    def matched_words(self, result: Result) -> list[str]:
        """As the result writes them."""
        text = f"{result.title or ''} {result.snippet or ''}"
        words = word_index.words(f"{text} {word_index.address_of(result)}") + word_index.compounds(text)
        matched = list(filter(self._is_match, dict.fromkeys(words)))
        # "red-kite" adds nothing to "red", and would mark "kite" too.
        return [word for word in matched if not any(map(self._is_match, _parts_of(word)))]


class Question:
    def __init__(
        self, text: str = "", site: str = "", since: datetime | None = None, before: datetime | None = None
    ) -> None:
        """`site:example.org` in the text does the same as `site`."""
        if len(text) > MAX_LENGTH:
            raise InputError(f"That is too long to look for. Use at most {MAX_LENGTH} characters.")
        site = site.strip() or next(iter(_SITE_FILTER.findall(text)), "")
        self.site = word_index.host_in(site) or site.lower().strip(".")
        self.text = _SITE_FILTER.sub("", text).strip()
        self.since, self.before = since, before
        typed = list(dict.fromkeys(word_index.whole_words(self.text)))
        self.is_blank = not (self.text or self.site)
        self.can_match = bool(typed) or not self.text  # Punctuation alone matches nothing.
        self.has_meaning = not all(map(_DOTTED_NAME.search, typed))  # A site's name alone has none.
        self.matcher = cache(lambda language: Matcher(typed, self.site, language))

    def covers(self, time: datetime) -> bool:
        return (not self.since or self.since <= time) and (not self.before or time < self.before)


def _spellings(found: str) -> tuple[str, str]:
    """A token without its accents, and with them."""
    plain, _, accented = found.partition(ACCENTED)
    return plain, accented or plain


def _parts_of(word: str) -> list[str]:
    """Empty for a word that is not a compound."""
    parts = word_index.words(word)
    return parts if len(parts) > 1 else []


def _is_on(host: str, site: str) -> bool:
    return host == site or host.endswith(f".{site}")
