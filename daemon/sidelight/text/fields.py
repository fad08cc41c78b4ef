"""Cleaning of titles, snippets and queries: entities, highlight tags, "Read more" and search operators."""

import re
from unicodedata import is_normalized, normalize

from sidelight.entities import unescaped

# An opening tag that is never closed and touches no word is part of the text: "use the <b> tag".
HIGHLIGHT = re.compile(
    r"<(?:b|em|strong|mark)>(?=\w|[^<]*+</)|</(?:b|em|strong|mark)>|<span class=[^<>]{0,40}>|</span>"
)
# Exclusions and filters go whole. Of "intitle:" and its like, only the prefix goes, and the word stays.
OPERATOR = re.compile(
    r'(?<!\S)(?:-"[^"]*"|-[^\W\d]\S*|(?:site|filetype|ext|lang|language|before|after):\S+'
    r"|(?:all)?in(?:title|text|body|url|anchor):)",
    re.IGNORECASE,
)
# NFC takes quadratic time on a long run of combining marks, so a text is normalised in pieces.
PIECE = re.compile(r"\S{1,200}")
READ_MORE = re.compile(
    "(?:Read more|Read More|Continue reading|Weiterlesen|Mehr lesen|Mehr anzeigen|"
    "Lire la suite|En savoir plus|Leer más|Más información|"
    "Leggi tutto|Leggi di più|Leia mais|Ler mais|Lees meer|"
    "Meer lezen|Läs mer|Læs mere|Les mer|Lue lisää|Czytaj więcej|"
    "Číst dále|Devamını oku|Baca selengkapnya|Читать ещё|"
    "Читать далее|Читати далі|続きを読む|もっと見る|阅读更多|閱讀更多|더보기|اقرأ المزيد)$"
)
LONGEST_READ_MORE = 20


def composed(text: str) -> str:
    return text if is_normalized("NFC", text) else PIECE.sub(lambda piece: normalize("NFC", piece[0]), text)


def plain(text: str) -> str:
    """One line of NFC text with no highlight tags. Engines escape some entities twice."""
    text = unescaped(unescaped(text))
    return " ".join(composed(HIGHLIGHT.sub("", text) if "<" in text else text).split())


def without_read_more(snippet: str) -> str:
    """Only after the end of a sentence, since "Why Children Should Read More" is the page's own text."""
    link = READ_MORE.search(snippet, max(len(snippet) - LONGEST_READ_MORE, 0))
    rest = snippet[: link.start()] if link else snippet
    return snippet if rest.endswith(" ") and rest[-2].isalnum() else rest.rstrip()


def query_text(query: str) -> str:
    return plain(OPERATOR.sub(" ", query))
