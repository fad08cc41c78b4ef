"""JSON and JSON Lines as values, and nested values as rows and lists."""

import json
import re
from collections.abc import Iterator
from typing import Any

from sidelight.errors import InputError
from sidelight.files.fields import USUAL, FirstOfMany, names_text

DEEPEST = 8
# Between values: space, comment lines, and the byte-order marks of files that were joined.
_NEXT_VALUE = re.compile(r"(?:[\s\ufeff]|(?:#|//)[^\r\n]*)*+(.)")
_DECODER = json.JSONDecoder(strict=False)
_WRAPPER = re.compile(r"value|rendered|raw|main|en|[$#_](t|text|content)")  # As in "title": {"value": "…"}.
_DIGIT = re.compile(r"\d")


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


def flattened(value: object, name: str = "", depth: int = 0) -> dict[str, Any]:
    """Nested objects as one row, with names such as `fields.title`."""
    if isinstance(value, list) and any(isinstance(item, dict | list) for item in value):
        first = flattened(value[0], name, depth + 1) if depth < DEEPEST else {}
        if len(value) == 1:
            return first
        return {inner_name: FirstOfMany.of(cell) for inner_name, cell in first.items()}
    if not isinstance(value, dict):
        return {name: value}
    row: dict[str, Any] = {}
    for key, inner in value.items() if depth < DEEPEST else ():
        if not name:
            inner_name = key
        elif _WRAPPER.fullmatch(key):
            inner_name = name
        else:
            inner_name = f"{name}.{key}"
        row.update(flattened(inner, inner_name, depth + 1))
    return row


def as_row(item: object) -> dict[str, Any]:
    """A bare string is a snippet, and the cells of a bare list are named 1, 2, 3 and so on."""
    if isinstance(item, list):
        return flattened({str(number): cell for number, cell in enumerate(item, 1)})
    return flattened(item) if isinstance(item, dict) else {"snippet": item if isinstance(item, str) else None}


def as_list(value: object) -> list[Any] | None:
    """A list, or an object that holds one: by its items' ids, or by column as a data frame does."""
    if isinstance(value, list):
        return value
    if not isinstance(value, dict):
        return None
    inner = {key: each for key, each in value.items() if isinstance(each, dict | list)}
    if 2 * len(inner) <= len(value):
        return None
    if len(inner) == len(value) > 1 and names_text(inner, USUAL) and (rows := _rows_of_columns(inner)):
        return rows
    items = {key: each for key, each in inner.items() if isinstance(each, dict) and names_text(each)}
    has_ids = 2 * sum(bool(_DIGIT.search(key)) for key in items) > len(value)
    are_alike = len(items) == len(value) > 2 and len(set(map(frozenset, items.values()))) == 1
    return [each for each in inner.values() if isinstance(each, dict)] if has_ids or are_alike else None


def _rows_of_columns(columns: dict[str, Any]) -> list[dict[str, Any]]:
    cells = [list(column.values()) if isinstance(column, dict) else column for column in columns.values()]
    if len(set(map(len, cells))) > 1 or all(isinstance(cell, dict) for column in cells for cell in column):
        return []
    if any(isinstance(column, dict) and any(map(_WRAPPER.fullmatch, column)) for column in columns.values()):
        return []  # One result, whose fields are all wrapped.
    return [dict(zip(columns, row, strict=True)) for row in zip(*cells, strict=True)]


def list_items(items: list[Any], depth: int = 0) -> Iterator[Any]:
    """The items of a list, with any lists of objects among them (such as pages) opened."""
    for item in items:
        inner = as_list(item) if depth < DEEPEST else None
        if inner is not None and all(isinstance(each, dict | list) for each in inner):
            yield from list_items(inner, depth + 1)
        else:
            yield item
