"""Searches from JSON and JSON Lines: the rows of the chosen list, each with the query above it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from sidelight.files.candidates import ANY_KEY
from sidelight.files.fields import USUAL, fit, text_of
from sidelight.files.json_choice import SEARCH_PATHS, choose_path, is_ads
from sidelight.files.json_lists import FoundList, Path, find_lists, query_of, starts_with
from sidelight.files.json_values import as_list, as_row, json_values, list_items
from sidelight.files.records import RawSearch, Row, RowReader, group_by_query


class Query(NamedTuple):
    """What stands above a list and says which search it is of."""

    name: str  # Of the field that it stands in.
    text: str
    kind: Literal["query", "heading", "id"] = "query"


def json_searches(text: str, path: str | None, reader: RowReader) -> list[RawSearch]:
    values = list(json_values(text))
    lists = find_lists([value for _, value in values], reader.chosen)
    if (
        path is None
        and not any(found.likeness for found in lists)
        and (empty := _empty_path(values)) is not None
    ):
        chosen = empty
    else:
        chosen = choose_path(lists, path)
    if chosen in SEARCH_PATHS:
        reader.check_size(len(values), "searches")
        searches = [
            search for place, value in values for search in _whole_search(place, value, chosen, reader)
        ]
        if not any(search.is_export for search in searches):
            _count_other_lists(lists, chosen, reader)
        return searches
    _count_other_lists(lists, chosen, reader)
    walk = Walk(reader, chosen)
    rows = (row for place, value in values for row in walk.rows(place, value, chosen, None, len(values) > 1))
    searches = group_by_query(reader.records(rows, keep_blank=True))
    if chosen:
        reader.origin += f" in “{'.'.join(chosen)}”"
    if walk.list_count > len(searches):
        reader.origin += f" ({walk.list_count:,} lists, joined as pages)"
    return searches


def _empty_path(values: list[tuple[str, Any]]) -> Path | None:
    """A search that found nothing is a search too."""
    if not values:
        return ()
    for path in SEARCH_PATHS:
        lists = [value[path[0]] for _, value in values if isinstance(value, dict) and path[0] in value]
        if [] in lists and not any(lists):
            return path
    return None


def _count_other_lists(lists: list[FoundList], chosen: Path, reader: RowReader) -> None:
    """Lists inside the results, and those that hold them, are not beside them."""
    counted: set[Path] = set()
    for found in lists:
        shared = min(len(found.path), len(chosen))
        is_beside = not starts_with(found.path[:shared], chosen[:shared])
        is_in_counted = any(found.path[:length] in counted for length in range(len(found.path)))
        if is_beside and not is_in_counted and (found.likeness or is_ads(found)):
            reader.left_out["of ads" if is_ads(found) else "in other lists"] += found.count
            counted.add(found.path)


@dataclass
class Walk:
    """Follows one path through the file's values, and notes the searches in which it leads nowhere."""

    reader: RowReader
    whole_path: Path
    list_count: int = 0

    def rows(self, place: str, value: Any, path: Path, query: Query | None, is_item: bool) -> Iterator[Row]:
        """`path` is the part that is still to follow. `is_item` says that `value` is one of several."""
        items = as_list(value)
        if not self.whole_path:
            yield from (Row(place, as_row(item)) for item in list_items([value]))
        elif items and not path:
            yield from self._list_rows(place, items, query)
        elif items:
            for item in items:
                yield from self.rows(place, item, path, query, is_item or len(items) > 1)
        elif path and isinstance(value, dict) and path[0] == ANY_KEY:
            for key, inner in value.items():
                yield from self.rows(place, inner, path[1:], Query(ANY_KEY, key), False)
        elif path and isinstance(value, dict):
            # The id comes last, since the pages of one query may each have their own.
            nearest = _query(value, path[0], is_item, self.reader) or query or _search_id(value, self.reader)
            yield from self.rows(place, value.get(path[0]), path[1:], nearest, False)
        else:
            self.reader.note_failed_search(query.text if query else place)

    def _list_rows(self, place: str, items: list[Any], query: Query | None) -> Iterator[Row]:
        self.list_count += 1
        defaults: dict[str, Any] = {"page": self.list_count}
        if query:
            field = "search" if query.kind == "id" else "query"
            defaults[field] = query.text
            self.reader.note_column(field, query.name)
        for item in list_items(items):
            if self._is_folder(item):
                self.reader.left_out["of folders"] += 1
            else:
                yield Row(place, as_row(item), defaults)

    def _is_folder(self, item: object) -> bool:
        if not isinstance(item, dict) or not isinstance(item.get(self.whole_path[-1]), list):
            return False
        return not any(fit(name, field) < USUAL for name in item for field in ("url", "link", "snippet"))


def _query(reply: dict[str, Any], results_key: str, is_item: bool, reader: RowReader) -> Query | None:
    """Each of several lists may stand under a heading in place of a query."""
    chosen = reader.chosen.get("query")
    around = {key: value for key, value in reply.items() if key != results_key}
    if found := query_of(around, chosen):
        return Query(*found)
    for key, value in around.items() if is_item and chosen is None else ():
        if fit(key, "title") < USUAL and (heading := text_of(value)):
            return Query(key, heading, "heading")
    return None


def _search_id(reply: dict[str, Any], reader: RowReader) -> Query | None:
    if "query" in reader.chosen or "search" in reader.chosen:
        return None
    for key, value in reply.items():
        if fit(key, "search") < USUAL and (search_id := text_of(value)):
            return Query(key, search_id, "id")
    return None


def _whole_search(place: str, search: Any, path: Path, reader: RowReader) -> list[RawSearch]:
    """A search with its own id and settings. It is never joined to another."""
    (key,) = path
    fields = search if isinstance(search, dict) else {}
    query = _query(fields, key, "clusters" not in fields, reader)
    items = as_list(fields.get(key))
    if items is None:
        reader.note_failed_search(query.text if query else place)
        return []
    rows = [Row(f"{place}, {key}[{index}]", as_row(item)) for index, item in enumerate(list_items(items))]
    if key == "documents" and "snippet" not in reader.chosen:
        rows = [_with_all_text(row, reader) for row in rows]
    # The search's own query and id hold for all of its results, whatever columns those have.
    is_one_search = "id" in fields or (query is not None and query.kind == "query")
    ignored = ["search", "query"] if is_one_search else []
    ignored += ["snippet"] if key == "documents" and "snippet" not in reader.chosen else []
    is_export = "clusters" in fields
    searches = group_by_query(reader.records(rows, keep_blank=True, ignored=ignored, verbatim=is_export))
    head = {name: fields[name] for name in ("id", "settings") if fields.get(name) is not None}
    if query and not any(each.head.get("query") for each in searches):
        head["query"] = query.text
        reader.note_column("query", query.name)
    return [RawSearch(place, each.head | head, each.records, is_export) for each in searches]


def _with_all_text(row: Row, reader: RowReader) -> Row:
    """Carrot2's fields may have any name. In a document with no snippet, all of its other text makes one."""
    texts = {name: cell for name, cell in row.cells.items() if isinstance(cell, str | list) and name != "id"}
    best = min(texts, key=lambda name: fit(name, "snippet"), default="")
    if fit(best, "snippet") < USUAL:
        names = [best]
    else:
        names = [name for name in texts if min(fit(name, each) for each in ("title", "url", "link")) >= USUAL]
    for name in names:
        reader.note_column("snippet", name)
    return row._replace(defaults={"snippet": text_of([texts[name] for name in names])})
