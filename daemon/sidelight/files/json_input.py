"""JSON and JSON Lines: whole searches, or else the best list of results, wherever it is nested."""

import json
import re
from collections.abc import Iterator
from typing import Any

from sidelight.errors import InputError
from sidelight.files.fields import NONE, SURE, USUAL, fit, names_text, text_of
from sidelight.files.records import Account, Listing, Record, group_by_query

# Between values: space, comment lines, and the byte-order marks of files that were joined.
_NEXT_VALUE = re.compile(r"(?:[\s\ufeff]|(?:#|//)[^\r\n]*)*+(.)")
_DECODER = json.JSONDecoder(strict=False)
_WRAPPER = re.compile(r"value|rendered|raw|main|en|[$#_](t|text|content)")  # As in "title": {"value": "…"}.
_QUERY = re.compile(
    r"(?i)(^|\.)(q|(original|search)?_?query(_?string|hint|\.original|\.term)?|search_?terms?)$"
)
_ADS = re.compile(r"(?i)(\b|_)(ads?|paid|sponsored)(\b|_|results)")
_DEEPEST = 8


def is_json(text: str) -> bool:
    first = _NEXT_VALUE.match(text)
    return first is not None and bool(re.match(r'{|\[\s*[]{["/#]', text[first.start(1) :][:200]))


def json_values(text: str) -> Iterator[tuple[str, Any]]:
    """Each value of the text and its place. The items of a list come one by one."""
    position, line, counted = 0, 1, 0
    while start := _NEXT_VALUE.match(text, position):
        line += text.count("\n", counted, start.start(1))
        counted = start.start(1)
        try:
            value, position = _DECODER.raw_decode(text, counted)
        except json.JSONDecodeError as error:
            cause = error.msg.removesuffix(" at").removesuffix(" starting")
            raise InputError(f"line {error.lineno}, column {error.colno}: malformed JSON. {cause}") from None
        except (RecursionError, ValueError):
            raise InputError(f"line {line}: the JSON is nested too deeply, or a number is too long") from None
        if isinstance(value, list):
            yield from ((f"line {line}, item {number}", item) for number, item in enumerate(value, 1))
        else:
            yield f"line {line}", value


def json_listings(text: str, account: Account) -> list[Listing]:
    values = list(json_values(text))
    if any(_is_search(value) for _, value in values):
        return [_search(place, value, account) for place, value in values]
    lists: dict[str, list[Record]] = {"": []}
    for page, (place, value) in enumerate(values, 1):
        for path, row in _rows([value], "", len(values) > 1, {"page": page}):
            lists.setdefault(path, []).append(Record(place, row))
    promise = {path: _promise(path, rows) for path, rows in lists.items()}
    best = max(lists, key=promise.__getitem__)
    if values and not promise[best]:
        raise InputError("no list in it has results with a `title` or a `snippet`")
    others = [
        path for path in lists if promise[path] and not (best.startswith(path) or path.startswith(best + "."))
    ]
    account.left_out["in other lists"] += sum(len(lists[path]) for path in others) if best else 0
    account.origin += f" in “{best}”" if best else ""
    return group_by_query(account.records(lists[best], keep_blank=True))


def _items(search: Any) -> Any:
    return search.get("results", search.get("documents")) if isinstance(search, dict) else None


def _is_search(value: object) -> bool:
    items = _items(value)
    return items == [] or (isinstance(items, list) and any(names_text(_flat(item), USUAL) for item in items))


def _search(place: str, search: Any, account: Account) -> Listing:
    if not isinstance(items := _items(search), list):
        raise InputError(f"{place}: a search needs a list of `results`, as others in this file have")
    head = {key: search[key] for key in ("id", "settings") if search.get(key) is not None}
    listing = Listing(place, head | {"query": _query(search) or ""}, is_export="clusters" in search)
    read = _flat if "results" in search else _document
    rows = (Record(f"{place}, results[{index}]", read(item)) for index, item in enumerate(items))
    for record in account.records(rows, keep_blank=True):
        listing.add(record)
    return listing


def _document(item: object) -> dict[str, Any]:
    """Carrot2's fields may have any name, and all of them count as text."""
    row = _flat(item)
    usual = {name for name in row if min(fit(name, field) for field in ("title", "url", "link")) < USUAL} | {
        "id"
    }
    rest = [value for name, value in row.items() if name not in usual and isinstance(value, str | list)]
    return row if any(fit(name, "snippet") < USUAL for name in row) else row | {"snippet": rest or None}


def _rows(
    value: Any, path: str, in_many: bool, above: dict[str, Any]
) -> Iterator[tuple[str, dict[str, Any]]]:
    """The items of every list, each with the path of its list. They inherit the query `above` them."""
    if not isinstance(value, dict | list) or path.count(".") > _DEEPEST or _ADS.search(path):
        return
    if isinstance(value := _as_list(value), list):
        for item in value:
            if isinstance(item, dict):
                yield path, (above if path else {}) | _flat(item)
            yield from _rows(
                item, path if isinstance(item, dict) else f"{path}.", in_many or len(value) > 1, above
            )
    elif not (
        in_many and any(fit(name, "title") < USUAL for name in value)
    ):  # A result's lists are its authors.
        above = above | ({"query": query} if (query := _query(value)) else {})
        for key, inner in value.items():
            yield from _rows(inner, f"{path}.{key}" if path else key or ".", in_many, above)


def _as_list(value: Any) -> Any:
    """An object may hold a list by its items' ids, or column by column as a data frame does."""
    if isinstance(value, list):
        return value
    inner = {key: each for key, each in value.items() if isinstance(each, dict | list)}
    if 2 * sum(bool(re.search(r"\d", key)) for key in inner) > len(value):
        return list(inner.values())
    is_even = len(set(map(len, inner.values()))) == 1
    if is_even and len(inner) == len(value) > 1 and names_text(inner, USUAL):
        columns = (each.values() if isinstance(each, dict) else each for each in inner.values())
        return [dict(zip(inner, row, strict=True)) for row in zip(*columns, strict=True)]
    return value


def _promise(path: str, rows: list[Record]) -> int:
    """Whole results count for much more than bare names, and a service says which are its web results."""
    total = 0
    for _, row in rows:
        has = [any(fit(name, field) < NONE for name in row if row[name]) for field in ("title", "snippet")]
        total += (sum(has) + any(fit(name, "url") < SURE for name in row)) ** 2 * any(has)
    return total * (10 if re.search("organic|^web", path) else 1)


def _query(search: dict[str, Any]) -> str | None:
    found = {name: cell for name, cell in _flat(search).items() if _QUERY.search(name) and text_of(cell)}
    return text_of(found[min(found, key=lambda name: name.count("."))]) if found else None


def _flat(value: object, path: str = "", depth: int = 0) -> dict[str, Any]:
    """Nested objects as one row, with names such as `fields.title`."""
    if isinstance(value, list) and any(isinstance(item, dict | list) for item in value):
        return _flat(value[0], path, depth + 1) if len(value) == 1 and depth < _DEEPEST else {}
    if not isinstance(value, dict):
        return {path: value}
    row: dict[str, Any] = {}
    for key, inner in value.items() if depth < _DEEPEST else ():
        name = path if path and _WRAPPER.fullmatch(key) else f"{path}.{key}" if path else key
        row.update(_flat(inner, name, depth + 1))
    return row
