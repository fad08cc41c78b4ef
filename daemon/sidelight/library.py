"""`sidelight.cluster`: results as a Python program holds them, and an answer that shows itself well."""

from collections.abc import Iterable, Mapping
from typing import Any

import msgspec

from sidelight.answer import Answer
from sidelight.errors import InputError
from sidelight.files.fields import choose_columns, read_fields
from sidelight.files.json_values import flattened
from sidelight.files.links import with_addresses
from sidelight.files.previews import as_html, as_text
from sidelight.files.records import untagged
from sidelight.files.spreadsheet import answer_rows
from sidelight.pipeline import answer_search
from sidelight.search import MAX_RESULTS, Search, checked

# A call is one search, and every result stays, so that an index in the answer is one in the caller's list.
_UNREAD_FIELDS = dict.fromkeys(["query", "search", "page", "ad", "topics"], "")


class Clustering(Answer, kw_only=True):
    """An answer that prints as a short outline, and as HTML in a notebook."""

    def __repr__(self) -> str:
        return as_text(self)

    def _repr_html_(self) -> str:
        return as_html(self)

    def to_rows(self) -> list[dict[str, Any]]:
        """A row for each result in each of its clusters, as `pandas.DataFrame` takes them."""
        return list(answer_rows(self))


def cluster(results: Iterable[Mapping[str, Any] | str], query: str = "", **settings: Any) -> Clustering:
    """Cluster strings, dicts or a pandas data frame. `settings` are those of `sidelight.search.Settings`."""
    settings = {name: _without_numpy(value) for name, value in settings.items()}
    search = checked({"query": query, "results": _by_field(_rows(results)), "settings": settings}, Search)
    return Clustering(**msgspec.structs.asdict(answer_search(search)))


def _without_numpy(value: Any) -> Any:
    """`argmax` and a data frame's index give NumPy's own numbers and arrays."""
    if isinstance(value, list | tuple):
        return [_without_numpy(item) for item in value]
    return value.tolist() if hasattr(value, "tolist") else value


def _rows(results: Any) -> list[dict[str, Any]]:
    if hasattr(results, "columns") and hasattr(results, "iloc"):  # Iterating would give its column names.
        results = results.to_dict("records")
    if isinstance(results, str | bytes | Mapping) or not isinstance(results, Iterable):
        raise InputError(f"`results` must be a list of strings or dicts, not {type(results).__name__}")
    rows = []
    for index, result in enumerate(results):
        if index == MAX_RESULTS:
            raise InputError(f"`results` must have a length of at most {MAX_RESULTS}")
        if isinstance(result, str):
            rows.append({"snippet": str(result)})
        elif isinstance(result, Mapping):
            rows.append(flattened({str(name): cell for name, cell in result.items()}))
        else:
            raise InputError(f"`results[{index}]` must be a string or a dict, not {type(result).__name__}")
    return rows


def _by_field(rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """As a file's rows are read, except that a wrong `rank` is refused: there is no note to tell of it."""
    has_rank = any("rank" in row for row in rows)
    columns = choose_columns(rows, _UNREAD_FIELDS | ({"rank": "rank"} if has_rank else {}))
    return with_addresses([untagged(read_fields(row, columns)[0]) for row in rows])
