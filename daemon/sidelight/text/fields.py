"""Titles, snippets and queries as plain text, without what the engine put around them."""

import re
from unicodedata import is_normalized, normalize

from sidelight.entities import unescaped

# A tag that neither closes nor touches a word is being talked about: "use the <b> tag".
HIGHLIGHT = re.compile(
    r"<(?:b|em|strong|mark)>(?=\w|[^<]*+</)|</(?:b|em|strong|mark)>|<span class=[^<>]{0,40}>|</span>"
)
# What a query leaves out or filters by, and the names of the operators that search for their word.
OPERATOR = re.compile(
    r'(?<!\S)(?:-"[^"]*"|-[^\W\d]\S*|(?:site|filetype|ext|lang|language|before|after):\S+'
    r"|(?:all)?in(?:title|text|body|url|anchor):)",
    re.IGNORECASE,
)
# Composing takes quadratic time on a pile of accents, so a text is composed in pieces.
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
    """On one line. Some entities are escaped twice."""
    text = unescaped(unescaped(text))
    return " ".join(composed(HIGHLIGHT.sub("", text) if "<" in text else text).split())


def without_read_more(snippet: str) -> str:
    """Only where it follows the end of a sentence: "Why Children Should Read More" is the page's own."""
    link = READ_MORE.search(snippet, max(len(snippet) - LONGEST_READ_MORE, 0))
    rest = snippet[: link.start()] if link else snippet
    return snippet if rest.endswith(" ") and rest[-2].isalnum() else rest.rstrip()


def query_text(query: str) -> str:
    return plain(OPERATOR.sub(" ", query))
