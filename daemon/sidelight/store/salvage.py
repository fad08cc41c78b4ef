"""All that can be read in a database file, written into a sound database."""

import hashlib
from collections import defaultdict
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

import msgspec
from sqlite_utils import Database

from sidelight.search import Result
from sidelight.store import queries
from sidelight.store.damage import Damage
from sidelight.store.pages import ID_BYTES, PagedSearch
from sidelight.store.records import Values, records
from sidelight.store.schema import refuse_newer
from sidelight.store.words import page_words


class Salvage:
    """A record is told by its shape: nothing else says which table a loose block belongs to."""

    def __init__(self, database: Path) -> None:
        # These four go by the search's number.
        self._pages: dict[int, dict[int, list[Result]]] = defaultdict(dict)
        self._search_rows: dict[int, Values] = {}
        self._starts: dict[int, datetime] = {}
        self._words: dict[int, tuple[bytes, list[Result]]] = {}  # Of one page, if it came before its search.
        self._known_pages: dict[int, tuple[int, int]] = {}  # Search and page by rowid, readable or not.
        self._migrations: set[str] = set()
        self._earlier_damage: list[Damage] = []
        self._last_written = datetime.fromtimestamp(database.stat().st_mtime, UTC)
        for rowid, values in records(database):
            with suppress(*queries.UNREADABLE):
                self._take(rowid, values)
        refuse_newer(self._migrations, database)

    def write_into(self, db: Database) -> None:
        """Doing it twice adds nothing."""
        with db.atomic():
            for number in sorted(self._pages):
                queries.save(db, self._search(number))
            for damage in self._earlier_damage:
                queries.note_damage(db, damage)

    def damage(self) -> Damage:
        """The losses are those that left a trace: a file that was cut short may have had more."""
        lost = {key for key in self._known_pages.values() if key[1] not in self._pages.get(key[0], ())}
        searches = (self._search_rows.keys() | {number for number, _ in lost}) - self._pages.keys()
        return Damage(datetime.now(UTC), len(self._pages), len(searches), max(len(lost), len(searches)))

    def seems_whole(self) -> bool:
        return bool(self._migrations or self._pages) and not self.damage().lost_pages

    def oldest_start(self) -> datetime:
        return min([self._last_written, *self._starts.values()])

    def _take(self, rowid: int | None, values: Values) -> None:
        match rowid, values:
            case None, [int(number), int(page), int(row)]:  # The index of `pages`.
                self._known_pages.setdefault(row, (number, page))
            case None, [bytes(), bytes(started), int(number)]:  # `searches_by_key`.
                self._starts.setdefault(number, queries.moment(_text(started)))
            case int(row), [int(number), int(page), bytes(), bytes(words), bytes(data), *checksum]:
                self._known_pages[row] = number, page
                results = self._pages[number][page] = queries.decode_page(data, *checksum[:1])
                if number not in self._search_rows:
                    self._words[number] = words, results
            case int(number), [None, bytes(), bytes(), bytes(), bytes(), bytes(), *_]:
                self._search_rows[number] = values = [*values, None, None][:8]  # Release 0.1.0 had six.
                self._starts[number] = queries.moment(_text(values[7] or values[3]))
            case int(), [None, bytes(), bytes(name), bytes()]:
                self._migrations.add(_text(name))
            case int(), [bytes(time), int(recovered), int(searches), int(pages)]:
                self._earlier_damage.append(Damage(queries.moment(_text(time)), recovered, searches, pages))

    def _search(self, number: int) -> PagedSearch:
        row = self._search_rows.get(number) or self._row_for_orphans(number)
        _, search_id, key, _, engine, query, language, _ = row
        return PagedSearch(
            id=_text(search_id),
            key=key if isinstance(key, bytes) else b"",
            engine=_text(engine),
            query=_text(query),
            started=self._starts.get(number) or self._start_near(number),
            pages=self._pages[number],
            language=_text(language) or None,
        )

    def _row_for_orphans(self, number: int) -> Values:
        """Pages whose search is lost still have its query, folded, at the start of their words."""
        words, results = self._words[number]
        query = words[: len(words) - len(page_words("", results).encode())].strip()
        digest = hashlib.sha256(msgspec.json.encode([number, results])).digest()
        return [None, digest[:ID_BYTES].hex().encode(), digest, None, b"unknown", query, None, None]

    def _start_near(self, number: int) -> datetime:
        nearest = min(self._starts, key=lambda other: abs(other - number), default=None)
        return self._last_written if nearest is None else self._starts[nearest]


def _text(value: object) -> str:
    return value.decode(errors="replace") if isinstance(value, bytes) else ""
