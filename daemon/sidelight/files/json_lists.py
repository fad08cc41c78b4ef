"""Every list in a JSON file, by its path, and what kind of rows each has."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from sidelight.errors import InputError
from sidelight.files.candidates import ANY_KEY, Candidate
from sidelight.files.fields import USUAL, FirstOfMany, choose_columns, name_key, names_text, text_of
from sidelight.files.json_values import DEEPEST, as_list, as_row, flattened, list_items

# The keys that lead to a list. Positions in the lists on the way are no part of it, so pages share a path.
Path = tuple[str, ...]
ORGANIC = re.compile(r"organic(results)?")

_QUERY = re.compile(
    r"(?i)(^|\.)(q|kw|keyword|term|(original|search)?[_ ]?query(_?string|hint|\.original|\.term)?"
    r"|search[-_ ]?terms?)$"
)
_SAMPLE = 50
_MOST_LISTS = 20_000


@dataclass(eq=False)
class FoundList:
    """All the lists at one path, taken together."""

    path: Path
    chosen: Mapping[str, str]  # The user's own names for fields.
    count: int = 0
    longest: int = 0  # The most items that any one of the lists has.
    sample: list[Any] = field(default_factory=list)

    @property
    def name(self) -> str:
        return ".".join(self.path) or "."

    @cached_property
    def rows(self) -> list[dict[str, Any]]:
        return [as_row(item) for item in self.sample]

    @cached_property
    def columns(self) -> dict[str, str]:
        """By field, the first column that has text for it. Bare strings could be anything, so have none."""
        rows = [row for row, item in zip(self.rows, self.sample, strict=True) if not isinstance(item, str)]
        columns: dict[str, str] = {}
        for each, names in choose_columns(rows, self.chosen).items():
            for name in names:
                if any(text_of(row.get(name)) for row in rows):
                    columns.setdefault(each, name)
        return columns

    @cached_property
    def likeness(self) -> int:
        """How like results the rows are: 2 for a title, 2 for a snippet and 1 for an address. 0 for no text.

        People, tags and folders have a `name` too, so as a title that counts 1.
        """
        points = 2 if "snippet" in self.columns else 0
        if title := self.columns.get("title"):
            points += 1 if name_key(title).endswith("name") and "title" not in self.chosen else 2
        has_address = "url" in self.columns or "link" in self.columns
        return points + has_address if points else 0

    @cached_property
    def text_length(self) -> float:
        """An estimate of the characters of running text in all the rows, whatever its columns are named."""
        texts = (cell for row in self.rows for cell in row.values() if isinstance(cell, str) and " " in cell)
        return sum(map(len, texts)) * self.count / max(len(self.rows), 1)

    @cached_property
    def is_envelope(self) -> bool:
        """Whether the rows are replies to a search, which hold the results and have no text of their own."""
        objects = [item for item in self.sample if isinstance(item, dict)]
        if any(names_text([key], USUAL) for item in objects for key in item if isinstance(item[key], str)):
            return False
        return self.count == 1 or any(query_of(item) for item in objects)

    def is_inside(self, other: "FoundList") -> bool:
        return len(self.path) > len(other.path) and starts_with(self.path, other.path)

    def candidate(self) -> Candidate:
        names = [self.columns[each] for each in ("title", "snippet") if each in self.columns]
        texts = (text_of(row.get(name)) for row in self.rows for name in names or row)
        return Candidate(self.name, self.count, next(filter(None, texts), ""))


def find_lists(values: list[Any], chosen: Mapping[str, str]) -> list[FoundList]:
    """In the file's order. The first is that of the file's top-level `values`."""
    found: dict[Path, FoundList] = {}

    def visit_list(items: list[Any], path: Path, is_repeated: bool) -> None:
        items = list(list_items(items))
        # Numbers are never results, and nor are the strings that each of many rows lists.
        row_types = (dict, list) if is_repeated and path != ("results",) else (dict, list, str)
        if path and not any(isinstance(item, row_types) for item in items):
            return
        if path not in found:
            if len(found) == _MOST_LISTS:
                raise InputError(f"it has over {_MOST_LISTS:,} different lists")
            found[path] = FoundList(path, chosen)
        own = found[path]
        own.count += len(items)
        own.longest = max(own.longest, len(items))
        own.sample += items[: _SAMPLE - len(own.sample)]
        for item in items:
            if isinstance(item, dict):
                visit_object(item, path, is_repeated or len(items) > 1)

    def visit_object(value: dict[str, Any], path: Path, is_repeated: bool) -> None:
        if len(path) == DEEPEST:
            return
        containers = {key: inner for key, inner in value.items() if isinstance(inner, dict | list)}
        is_keyed = _is_keyed_by_query(containers)
        for key, inner in containers.items():
            inner_path = (*path, ANY_KEY if is_keyed else key)
            if (items := as_list(inner)) is not None:
                visit_list(items, inner_path, is_repeated)
            elif isinstance(inner, dict):
                visit_object(inner, inner_path, is_repeated)

    visit_list(values, (), False)
    return list(found.values())


def starts_with(path: Path, start: Path) -> bool:
    keys = zip(path, start, strict=False)
    return len(path) >= len(start) and all(wanted in (key, ANY_KEY) for key, wanted in keys)


def query_of(value: dict[str, Any], chosen: str | None = None) -> tuple[str, str] | None:
    """The name and text of the query in a reply to a search. Of several, the least nested wins."""
    found = {}
    for name, cell in flattened(value).items():
        is_query = _QUERY.search(name) if chosen is None else name_key(name) == name_key(chosen)
        if is_query and not isinstance(cell, FirstOfMany | list) and (text := text_of(cell)):
            found[name] = text
    return min(found.items(), key=lambda pair: pair[0].count("."), default=None)


def _is_keyed_by_query(containers: dict[str, Any]) -> bool:
    """Programs name their fields without spaces, so a space shows that a person typed the keys."""
    if not any(" " in key for key in containers) or any(map(ORGANIC.fullmatch, map(name_key, containers))):
        return False
    lists = [each for each in containers.values() if isinstance(each, list)]
    objects = [each for each in containers.values() if isinstance(each, dict)]
    lists_of_objects = sum(all(isinstance(item, dict) for item in each[:1]) for each in lists)
    list_keys = [key for each in objects for key, inner in each.items() if isinstance(inner, dict | list)]
    return lists_of_objects > 1 or len(set(list_keys)) < len(list_keys)
