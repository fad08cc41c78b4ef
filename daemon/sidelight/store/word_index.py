"""The normalised words that are stored beside each page, so that finding need not parse its results.

Finding scans them all. An inverted index would keep a forgotten word until it was rebuilt, slow each new page
as the history grows, and miss words in scripts without spaces.

A result is one line: its title's tokens, its snippet's and URL's tokens, and its host, with tabs between.
Each token has a space on both sides. A change to this format, or to `folded` or `unaccented`, needs a
migration that rewrites the stored lines.
"""

import unicodedata
from urllib.parse import unquote

import regex

from sidelight.search import Result
from sidelight.text.addresses import read_address
from sidelight.text.words import folded, unaccented

UNSPACED_RUN = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Myanmar}\p{Khmer}]+")
ACCENTED = "="  # Stemmers need the accents, so "crème" has the token "creme=crème".

_LETTERS = r"[\p{L}\p{N}][\p{L}\p{M}\p{N}]*+"
_JOINER = regex.compile(r"['’.\-‐‑]")
_WORD = regex.compile(rf"{_LETTERS}(?:\+\+|[+#](?![\p{{L}}\p{{N}}]))?")  # C++ and C# are not C.
_COMPOUND = regex.compile(rf"{_LETTERS}(?:(?:{_JOINER.pattern}{_LETTERS})++|(*SKIP)(*FAIL))")
_COMPOUND_OR_WORD = regex.compile(rf"{_LETTERS}(?:{_JOINER.pattern}{_LETTERS})++|{_WORD.pattern}")


def page_index(results: list[Result]) -> str:
    return "\n".join(map(result_line, results))


def result_line(result: Result) -> str:
    title = indexed(result.title or "")
    # A URL's path is all compounds, which nobody types as one word.
    address = " ".join(map(token, words(address_of(result))))
    return f"{title}\t{indexed(result.snippet or '')}{address} \t{host_of(result)}"


def indexed(text: str) -> str:
    """The text's tokens. "Node.js" gives "node", "js" and "nodejs"."""
    return f" {' '.join(map(token, words(text) + compounds(text)))} "


def words(text: str) -> list[str]:
    return _WORD.findall(_normalised(text))


def compounds(text: str) -> list[str]:
    """Words that are joined by apostrophes, dots or hyphens."""
    return _COMPOUND.findall(_normalised(text))


def whole_words(text: str) -> list[str]:
    """Like `words`, but a compound stays in one piece."""
    return _COMPOUND_OR_WORD.findall(_normalised(text))


def token(word: str) -> str:
    if word.isascii() and word.isalnum():
        return word.lower()
    if UNSPACED_RUN.match(word):  # A whole sentence, which `folded` would cut short.
        return word
    accented = folded(_JOINER.sub("", word))
    plain = unaccented(accented)
    return plain if plain == accented else f"{plain}{ACCENTED}{accented}"


def address_of(result: Result) -> str:
    return unquote(result.url or result.site or "")


def host_of(result: Result) -> str:
    return host_in(result.url or result.site or "")


def host_in(address: str) -> str:
    """Without "www.". Empty if the address has no host."""
    return read_address(address).host.removeprefix("www.")


def _normalised(text: str) -> str:
    if text.isascii():
        return text
    return UNSPACED_RUN.sub(r" \g<0> ", unicodedata.normalize("NFKC", text))
