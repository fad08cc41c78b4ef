"""What every format comes down to: listings of records, and an account of how they were read."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any, NamedTuple

from sidelight.advice import advised
from sidelight.errors import InputError
from sidelight.files.fields import choose_columns, text_of
from sidelight.files.plain import counted
from sidelight.search import MAX_QUERY, MAX_RESULTS
from sidelight.values import NO_VALUE, normalised

_SAMPLE = 2_000


class Record(NamedTuple):
    """One result's values, by column or by field, and where it stands in the file."""

    place: str
    values: dict[str, Any]


@dataclass
class Listing:
    """A search as a file has it, not yet checked. `head` holds its id, query and settings."""

    place: str
    head: dict[str, Any]
    records: list[Record] = field(default_factory=list)
    is_export: bool = False

    def add(self, record: Record) -> None:
        if len(self.records) == MAX_RESULTS:
            raise InputError(f"{record.place}: a search may have at most {MAX_RESULTS:,} results")
        self.records.append(record)


@dataclass
class Account:
    """Reads rows as records, and keeps what the user is told of it."""

    chosen: Mapping[str, str]
    origin: str = ""
    most: int | None = None  # Results in the whole file.
    count: int = 0
    used: dict[str, dict[str, None]] = field(default_factory=dict)
    left_out: Counter[str] = field(default_factory=Counter)

    def records(self, rows: Iterable[Record], keep_blank: bool) -> Iterator[Record]:
        """`keep_blank` keeps a result whose text is there but empty."""
        rows = iter(rows)
        sample = list(islice(rows, _SAMPLE))
        columns = choose_columns([row.values for row in sample], self.chosen)
        for place, row in chain(sample, rows):
            values = {}
            for each, names in columns.items():
                if (found := next((name for name in names if row.get(name) is not None), None)) is not None:
                    values[each] = _value(each, row[found])
                    self.used.setdefault(each, {})[found] = None
            texts = values.get("title"), values.get("snippet")
            if any(texts) or (keep_blank and "" in texts):
                if self.count == self.most:
                    raise InputError(f"it has over {self.most:,} results. Use {advised('cluster')} for it.")
                self.count += 1
                yield Record(place, values)
            else:
                self.left_out["with no text"] += 1

    def note(self, count: int) -> str:
        """Or an error, if a chosen column is missing or no row had any text."""
        used = {"title": {}, "snippet": {}, "url": self.used.get("link", {}), "rank": {}} | self.used
        fields = (each for each in ("title", "snippet", "url", "rank", "query") if each in used)
        sources = ", ".join(f"{f} from “{'” or “'.join(used[f])}”" if used[f] else f"no {f}" for f in fields)
        left = ", ".join(f"{counted(rows, 'row')} {why}" for why, rows in self.left_out.items() if rows)
        for each, name in self.chosen.items():
            if name and each not in self.used and (count or left):
                raise InputError(f"there is no column `{name}`")
        if left and not count:
            raise InputError(f"no row has any text: {sources}")
        return f"Read {counted(count, 'result')}{self.origin}: {sources}. Left out: {left or 'none'}."


def _value(field: str, cell: object) -> object:
    if field in ("rank", "topics", "search"):
        return cell
    text = text_of(cell)
    return "" if text and field in ("snippet", "url", "link") and text.lower() in NO_VALUE else text


def group_by_query(records: Iterable[Record]) -> list[Listing]:
    """Loose records as searches. One that names no query belongs with the record above it."""
    listings: dict[tuple[str, str], Listing] = {}
    head: dict[str, Any] = {}
    key = "", ""
    for record in records:
        search, query = record.values.get("search"), record.values.get("query")
        if search or query:
            head = {"id": search or None, "query": query or ""}
            key = str(search or ""), normalised((query or "")[:MAX_QUERY])
        listings.setdefault(key, Listing(record.place, head)).add(record)
    return list(listings.values()) or [Listing("line 1", {})]
