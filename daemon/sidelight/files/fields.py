"""Which of a file's columns stands for which field. Names propose a column, and its values confirm it."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from sidelight.ranks import is_rank, read_rank
from sidelight.values import NO_VALUE, normalised

Row = Mapping[str, Any]
# A name's fit is below USUAL for a usual name, below SURE if it holds a sure word, and below NONE for any.
USUAL, SURE, NONE = 0, 2, 4

# Where a file has several names for one field, the first here wins.
USUAL_NAMES = {
    "title": ("title", "page title", "result title", "headline", "heading", "name", "ti"),
    "snippet": (
        *("snippet", "result snippet", "description", "meta description", "desc", "content"),
        *("summary", "abstract", "excerpt", "text", "body", "ab"),
    ),
    "url": ("html url", "url", "page url", "result url", "href", "uri", "address"),
    "link": ("link", "result link"),
    "site": ("site",),
    "rank": ("rank", "ranking", "position", "pos"),
    "page": ("page",),
    "query": ("query", "search query", "search term", "keyword", "q"),
    "search": ("search id", "query id"),
    "topics": ("topics", "topic", "labels", "label", "categories", "category"),
}
# With no usual name, a name may hold one of these, the surer first. Any column may hold the addresses.
_TELLING = {
    "title": (
        "title|headline|tit[er][el]|t[ií]t[uo]lo|tytuł|заголовок|название|标题|タイトル",
        "subject|question|name",
    ),
    "snippet": (
        "snippet|abstract|descri[pz]|summar|excerpt|beschr|r[eé]sum|opis|описание|摘要|描述|概要",
        "content|text|body|passage|highlight|answer",
    ),
    "url": ("url|link", ""),
}
# As in "Source Title" or "thumbnail.url". A leading underscore marks a mere wrapper, as in "_source.title".
_OF_SOMETHING_ELSE = re.compile(
    r"(?<!\b_)(?<!re)(author|user|owner|creator|channel|source|publi[cs]|journal|venue|series|site.?name"
    r"|first|last|image|img|thumb|icon|logo|avatar|licen[cs]e|\bapi|related|\bcite[sd]|type$)"
)
_ADDRESS, _WORD, _PROSE = (
    r"https?://\S+$",
    r"(?s)(?!https?:).*?[^\W\d]",
    r"(?s)(?!https?:).*?(\w \w|[^\0-\x7f])",
)


@lru_cache(10_000)
def name_key(name: str) -> str:
    """Case, spaces and punctuation do not tell names apart."""
    return re.sub(r"[\W_]+", "", normalised(name[:200])) or name.strip()


@lru_cache(10_000)
def fit(name: str, field: str) -> int:
    """Lower is better."""
    usual = [name_key(each) for each in USUAL_NAMES[field]]
    if name_key(name) in usual:
        return usual.index(name_key(name)) - len(usual)
    last = name.casefold().rpartition(".")[2]
    if _OF_SOMETHING_ELSE.search(name.casefold()) or len(last.split()) > 4:
        return NONE
    tiers = [tier for tier, words in enumerate(_TELLING.get(field, ())) if re.search(words, last)]
    return SURE * tiers[0] + (name_key(last) not in usual) if tiers else NONE


def names_text(names: Iterable[str], below: int = NONE) -> bool:
    return any(fit(name, field) < below for name in names for field in ("title", "snippet"))


def choose_columns(rows: list[Row], chosen: Mapping[str, str]) -> dict[str, list[str]]:
    """By field, the names to look for in a row, in order. `chosen` overrides; an empty name there is none."""
    free = list(dict.fromkeys(name for row in rows for name in row))
    columns = {
        field: [n for n in free if own and name_key(n) == name_key(own)] for field, own in chosen.items()
    }
    for is_usual in (True, False):
        for field in USUAL_NAMES if is_usual else _TELLING:
            if field in chosen or columns.get(field) or (field == "url" and columns.get("link")):
                continue
            taken = {name for names in columns.values() for name in names}
            fits = {name: fit(name, field) for name in free if name not in taken}
            named = [name for name in fits if fits[name] < NONE and (fits[name] < USUAL) == is_usual]
            worth = {name: _worth(field, name, [text_of(row.get(name)) for row in rows]) for name in named}
            ranked = sorted(filter(worth.get, named), key=lambda name: (fits[name], -worth[name]))
            columns[field] = ranked if is_usual else ranked[:1]
    for field in columns.keys() - chosen.keys() - {"rank", "query", "url"}:
        columns[field] = columns[field] or [name for name in free if fit(name, field) < USUAL]
    return columns


def _worth(field: str, name: str, cells: list[str | None]) -> int:
    """How many different values a column has, or 0 if they are not what the field holds."""
    filled = [cell for cell in cells if cell and cell.strip()]
    different, is_usual = set(filled), fit(name, field) < USUAL
    if field == "rank":
        return all(rank is None or is_rank(rank) for rank in map(read_rank, different))
    if field == "query" and name_key(name) == "keyword":  # Or a result's own keywords, as in a bibliography.
        lists = sum(bool(re.search("[,;]", cell)) for cell in different)
        return bool(cells[0]) and 2 * len(different) <= len(cells) + 2 and 2 * lists < len(different)
    if field == "url" and is_usual:
        return name_key(name) != "address" or any(" " not in cell.strip() for cell in different)
    if field not in _TELLING:
        return 1
    shape = _ADDRESS if field == "url" else "" if is_usual else _WORD if fit(name, "title") < SURE else _PROSE
    fitting = sum(bool(re.match(shape, cell)) for cell in different)
    return fitting if 2 * fitting > len(filled) or fitting >= 20 else 0


def text_of(value: object) -> str | None:
    """A cell as text. None where it has none, as for null or NaN."""
    if isinstance(value, list):
        return " … ".join(filter(None, map(text_of, value))) or None
    if isinstance(value, str):
        # Half an emoji is left where a snippet was cut short in JavaScript.
        return value if value.isascii() else re.sub(r"[\ud800-\udfff]", "\ufffd", value)
    return str(value) if type(value) in (int, float) and str(value) not in NO_VALUE else None
