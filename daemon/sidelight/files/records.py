"""What every format comes down to: rows, which are read as records and grouped into searches."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any, NamedTuple

from sidelight.advice import advised
from sidelight.errors import InputError
from sidelight.files.fields import TEXT_FIELDS, choose_columns, is_ad, read_fields, text_of
from sidelight.files.plain import counted, without_tags
from sidelight.search import MAX_QUERY, MAX_RESULTS, MAX_TEXT
from sidelight.values import normalised

_SAMPLE = 2_000
_MOST_NAMED = 5  # Of the searches or columns that the note lists.
_LONGEST_NAME = 60


class Row(NamedTuple):
    """One result's cells by the file's column names, and where it stands in the file."""

    place: str
    cells: dict[str, Any]
    defaults: Mapping[str, Any] = {}  # By field: what it inherits, such as the query above its list.


class Record(NamedTuple):
    """One result's values by field."""

    place: str
    values: dict[str, Any]


@dataclass
class RawSearch:
    """A search as a file has it, not yet checked. `head` holds its id, query and settings."""

    place: str
    head: dict[str, Any]
    records: list[Record] = field(default_factory=list)
    is_export: bool = False


@dataclass
class RowReader:
    """Reads one file's rows as records, and keeps the facts for the note on what was read."""

    chosen: Mapping[str, str]  # By field, the column that the user named.
    most: int | None = None  # Results in the whole file.
    origin: str = ""  # The list, sheet or code page.
    count: int = 0
    used: dict[str, dict[str, None]] = field(default_factory=dict)  # By field, its columns in order.
    left_out: Counter[str] = field(default_factory=Counter)  # Rows, by reason.
    failed: list[str] = field(default_factory=list)  # The query or place of each search with no results.
    remarks: Counter[str] = field(default_factory=Counter)

    def records(
        self, rows: Iterable[Row], keep_blank: bool, ignored: Collection[str] = (), verbatim: bool = False
    ) -> Iterator[Record]:
        """`keep_blank` keeps a result whose text is there but empty. `verbatim` leaves tags in the text."""
        rows = iter(rows)
        sample = list(islice(rows, _SAMPLE))
        columns = choose_columns([row.cells for row in sample], {**self.chosen, **dict.fromkeys(ignored, "")})
        for each in self.chosen:
            if each not in ignored:
                self.note_column(each, *columns[each])
        heading: dict[str, Any] = {}  # A row that is left out may still name the search of those below it.
        for row in chain(sample, rows):
            values, names = read_fields(row.cells, columns)
            values = {**values, **{each: cell for each, cell in row.defaults.items() if not values.get(each)}}
            texts = values.get("title"), values.get("snippet")
            heading = _search_fields(values) or heading
            if "query" in names:
                self.note_column("query", names["query"])
            if is_ad(values.pop("ad", None)):
                self.left_out["of ads"] += 1
            elif any(texts) or (keep_blank and "" in texts):
                self._count(values, names)
                yield Record(row.place, (values if verbatim else untagged(values)) | heading)
                heading = {}
            else:
                self.left_out["with no text"] += 1

    def _count(self, values: dict[str, Any], names: dict[str, str]) -> None:
        self.count += 1
        self.check_size(self.count, "results")
        for each, name in names.items():
            self.note_column(each, name)
        for each in TEXT_FIELDS:
            if len(values.get(each) or "") > MAX_TEXT:
                fate = "cut" if each in ("title", "snippet") else "dropped"
                self.remarks[f"Fields {fate} at the limit of {MAX_TEXT:,} characters"] += 1

    def check_size(self, count: int, unit: str) -> None:
        if self.most is not None and count > self.most:
            raise InputError(f"it has over {self.most:,} {unit}. Use {advised('cluster')} for it.")

    def note_column(self, field: str, *names: str) -> None:
        self.used.setdefault(field, {}).update(dict.fromkeys(names))

    def note_failed_search(self, name: str) -> None:
        self.failed.append(name)

    def check(self, count: int) -> None:
        """Refuses the file if a chosen column is missing, or if it has rows but none was a result."""
        has_rows = count or self.left_out["with no text"]
        for each, name in self.chosen.items():
            if name and not self.used.get(each) and has_rows:
                raise InputError(f"there is no column `{name}`")
        if has_rows and not count:
            raise InputError(
                "no row has any text under a name such as `title` or `snippet`. "
                "Name its column, as in --column title=NAME; unnamed columns are 1, 2, 3 and so on."
            )

    def note(self, count: int, search_count: int) -> str:
        """One line on which columns were used, and on all that was left out or changed."""
        searches = f" of {search_count:,} searches" if search_count > 1 else ""
        fields = ["title", "snippet", "url", "rank", *filter(self.used.get, ["query"])]
        sources = ", ".join(map(self._source, fields))
        left = [f"{counted(rows, 'row')} {why}" for why, rows in self.left_out.items() if rows]
        if self.failed:
            failed = "1 search" if len(self.failed) == 1 else f"{len(self.failed):,} searches"
            left.append(f"{failed} with no results ({_quoted(self.failed, ', ')})")
        remarks = "".join(f" {remark}: {number:,}." for remark, number in self.remarks.items() if number)
        read = f"Read {counted(count, 'result')}{searches}{self.origin}"
        return f"{read}: {sources}. Left out: {', '.join(left) or 'none'}.{remarks}"

    def _source(self, field: str) -> str:
        names = list(self.used.get(field, {}))
        return f"{field} from {_quoted(names, ' or ')}" if names else f"no {field}"


def _quoted(names: list[str], separator: str) -> str:
    quoted = [f"“{name[:_LONGEST_NAME]}”" for name in names[:_MOST_NAMED]]
    return separator.join([*quoted, "…"] if names[_MOST_NAMED:] else quoted)


def untagged(values: dict[str, Any]) -> dict[str, Any]:
    return values | {each: without_tags(values[each]) for each in ("title", "snippet") if values.get(each)}


def _search_fields(values: dict[str, Any]) -> dict[str, Any]:
    """Those that say which search a row is of, unless they are blank. An id may be 0."""
    return {each: values[each] for each in ("search", "query", "search_number") if text_of(values.get(each))}


def group_by_query(records: Iterable[Record]) -> list[RawSearch]:
    """Loose records as searches. One that names no query belongs with the record above it."""
    searches: dict[tuple[object, ...], RawSearch] = {}
    head: dict[str, Any] = {}
    key: tuple[object, ...] = ()
    for record in records:
        if named := _search_fields(record.values):
            head = {"id": named.get("search"), "query": named.get("query", "")}
            key = str(head["id"]), normalised(head["query"][:MAX_QUERY]), named.get("search_number")
        if key not in searches:
            searches[key] = RawSearch(record.place, head)
        if len(searches[key].records) == MAX_RESULTS:
            raise InputError(f"{record.place}: a search may have at most {MAX_RESULTS:,} results")
        searches[key].records.append(record)
    return list(searches.values()) or [RawSearch("line 1", {})]
