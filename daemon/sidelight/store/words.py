"""The words that are stored beside each page, for a quick scan before `finding` looks closely.

An inverted index would keep a forgotten word until it was rebuilt, slow each new page as history grows, and
miss words in scripts without spaces.
"""

import unicodedata
from urllib.parse import unquote

import regex

from sidelight.search import Result

UNSPACED_RUN = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Myanmar}\p{Khmer}]+")
_ACCENTS = regex.compile("[\u0300-\u036f]+")
_SEPARATORS = regex.compile(r"[^\p{L}\p{M}\p{N}]+")
_LETTERS_WITH_STROKES = {"ı": "i", "ł": "l", "ø": "o", "đ": "d"}


def folded(text: str) -> str:
    """Without case, accents and punctuation, and with a space around each word. Stored pages rely on it."""
    text = text.casefold()
    if not text.isascii():
        text = unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFKD", text))).casefold()
        for letter, plain in _LETTERS_WITH_STROKES.items():
            text = text.replace(letter, plain)
        text = UNSPACED_RUN.sub(r" \g<0> ", text)
    return _SEPARATORS.sub(" ", f" {text} ")


def beneath_title(result: Result) -> str:
    return f"{result.snippet or ''} {unquote(result.url or result.site or '')}"


def page_words(query: str, results: list[Result]) -> str:
    texts = [query, *(f"{result.title or ''} {beneath_title(result)}" for result in results)]
    return "".join(map(folded, texts))
