"""Which of a file's columns stands for which field. Names propose a column, and its values confirm it."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from sidelight.ranks import is_rank, read_rank
from sidelight.search import MAX_QUERY
from sidelight.values import NO_VALUE, normalised

Cells = Mapping[str, Any]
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
    "query": (
        *("query", "search query", "search term", "search terms", "search keyword", "keyphrase"),
        *("keyword", "q"),
    ),
    "search": ("search id", "query id"),
    "ad": ("is ad", "is sponsored", "sponsored", "result type", "type"),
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
    r"|first|last|image|img|thumb|icon|logo|avatar|licen[cs]e|\bapi|related|\bcite[sd]|type$|\bself.?(link)?$)"
)
_ADDRESS, _WORD, _PROSE = (
    r"https?://\S+$",
    r"(?s)(?!https?:).*?[^\W\d]",
    r"(?s)(?!https?:).*?(\w \w|[^\0-\x7f])",
)
_MOST_COLUMNS = 1_000  # Rows whose keys are data, such as words, can have far more between them.
# Spreadsheets write a flag in their own language, and a data frame with blanks writes it as a float.
_TRUE = {"true", "yes", "1", "1.0", "wahr", "vrai", "verdadero", "verdadeiro", "vero"}
_AD_MARKS = {"ad", "ads", "advertisement", "sponsored", "paid", *_TRUE}
TEXT_FIELDS = ("title", "snippet", "url", "link")


class FirstOfMany(NamedTuple):
    """A cell from the first of a result's several authors, tags or copies. It is read only on request."""

    cell: object

    @classmethod
    def of(cls, cell: object) -> "FirstOfMany":
        return cell if isinstance(cell, cls) else cls(cell)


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


def choose_columns(rows: Sequence[Cells], chosen: Mapping[str, str]) -> dict[str, list[str]]:
    """By field, the names to look for in a row, in order. `chosen` overrides; an empty name there is none."""
    uses = Counter(name for row in rows for name in row)
    names = list(uses)
    columns = {
        field: [name for name in names if own and name_key(name) == name_key(own)]
        for field, own in chosen.items()
    }
    of_many = {name for row in rows for name, cell in row.items() if isinstance(cell, FirstOfMany)}
    common = {name for name, _ in uses.most_common(_MOST_COLUMNS)}
    names = [name for name in names if name in common and name not in of_many]
    # Usual names go first for every field, so that no field takes by a mere hint what is clearly another's.
    for fields, choose in ((USUAL_NAMES, _usual_columns), (_TELLING, _hinted_column)):
        for field in fields:
            if field in chosen or columns.get(field) or (field == "url" and columns.get("link")):
                continue
            taken = {name for own in columns.values() for name in own}
            columns[field] = choose(field, [name for name in names if name not in taken], rows)
    # A column that is empty or repeats itself is still better than none.
    for field in {"title", "snippet"} - chosen.keys():
        columns[field] = columns[field] or [name for name in names if fit(name, field) < USUAL]
    return columns


def _usual_columns(field: str, names: list[str], rows: Sequence[Cells]) -> list[str]:
    usual = [name for name in names if fit(name, field) < USUAL]
    confirmed = [name for name in usual if _confirms(field, name, [row.get(name) for row in rows])]
    return sorted(confirmed, key=lambda name: fit(name, field))


def _hinted_column(field: str, names: list[str], rows: Sequence[Cells]) -> list[str]:
    """The best column whose name only hints at the field, if its values bear that out."""
    ranked = []
    for position, name in enumerate(names):
        if not USUAL <= fit(name, field) < NONE:
            continue
        filled = _filled(row.get(name) for row in rows)
        shape = _ADDRESS if field == "url" else _WORD if fit(name, "title") < SURE else _PROSE
        variety = _variety(filled, shape)
        is_sparse = 2 * len(filled) < len(rows)
        # A nested address that few rows have is that of something else, such as a paper's conference.
        if variety and not (is_sparse and field == "url" and "." in name):
            ranked.append((is_sparse and "." in name, fit(name, field), -variety, position))
    return [names[min(ranked)[-1]]] if ranked else []


def _confirms(field: str, name: str, cells: list[object]) -> bool:
    """Whether the values under a usual name are what the field holds."""
    filled = _filled(cells)
    if field == "rank":
        return all(rank is None or is_rank(rank) for rank in map(read_rank, set(filled)))
    if field == "query" and name_key(name) in ("keyword", "keyphrase"):
        return _are_queries([normalised((text_of(cell) or "")[:MAX_QUERY]) for cell in cells])
    if field == "url" and name_key(name) == "address":
        return any(" " not in cell.strip() for cell in filled)
    if field == "ad" and name_key(name).endswith("type"):
        # An app's type can be "paid" too, but then none is "organic".
        types = {cell.strip().lower() for cell in filled}
        return bool(types & {"organic", "ad", "ads", "advertisement", "sponsored"})
    if field in ("title", "snippet"):
        return _variety(filled, "") > 0
    return True


def _are_queries(keywords: list[str]) -> bool:
    """A query has several results. A bibliography's `keyword` is each result's own, and seldom repeats."""
    uses = Counter(filter(None, keywords))
    if not uses:
        return False
    used_once = sum(count == 1 for count in uses.values())
    if 2 * used_once <= uses.total() or len(keywords) <= 2:
        return True
    # A table may name each query once, and leave the cells below it blank.
    followed_by_blank = sum(bool(keyword) and not below for keyword, below in pairwise(keywords))
    return bool(keywords[0]) and 2 * followed_by_blank >= uses.total()


def _filled(cells: Iterable[object]) -> list[str]:
    return [text for text in map(text_of, cells) if text and not text.isspace()]


def _variety(texts: list[str], shape: str) -> int:
    """How many different texts have the shape, or 0 if most are repeats or have another shape."""
    fitting = sum(bool(re.match(shape, text)) for text in set(texts))
    return fitting if 2 * fitting > len(texts) or fitting >= 20 else 0


def read_fields(row: Cells, columns: Mapping[str, list[str]]) -> tuple[dict[str, Any], dict[str, str]]:
    """A row's values by field, and the column that each value came from, unless it is blank."""
    values, sources = {}, {}
    for field, names in columns.items():
        for name in names:
            if (cell := row.get(name)) is None:
                continue
            values[field] = _value(field, cell.cell if isinstance(cell, FirstOfMany) else cell)
            is_blank = values[field] in (None, "")
            if not is_blank:
                sources[field] = name
            # Tables that were joined have a text under several names, and all but one are blank in a row.
            if not (is_blank and field in TEXT_FIELDS):
                break
    return values, sources


def _value(field: str, cell: object) -> object:
    if field in ("rank", "topics", "search", "ad"):
        return cell
    if field in ("url", "link", "site") and isinstance(cell, list):
        cell = cell[0] if cell else None
    text = text_of(cell)
    if text and field in ("snippet", "url", "link") and text[:10].lower() in NO_VALUE:
        return ""
    return text


def is_ad(mark: object) -> bool:
    return mark is not None and str(mark).strip().lower() in _AD_MARKS


def text_of(value: object) -> str | None:
    """A cell as text. None where it has none, as for null or NaN."""
    if isinstance(value, FirstOfMany):
        return text_of(value.cell)
    if isinstance(value, list):
        return " … ".join(filter(None, map(text_of, value))) or None
    if isinstance(value, str):
        # Half an emoji is left where a snippet was cut short in JavaScript.
        return value if value.isascii() else re.sub(r"[\ud800-\udfff]", "\ufffd", value)
    return str(value) if type(value) in (int, float) and str(value) not in NO_VALUE else None
