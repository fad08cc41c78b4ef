"""Copies every row that SQLite can still read from a database file into a sound one."""

import hashlib
import sqlite3
from collections import defaultdict
from collections.abc import Callable
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import msgspec
from sqlite_utils import Database

from sidelight.store import queries, saved_queries
from sidelight.store.damage import Damage
from sidelight.store.pages import ID_BYTES, PagedSearch, StoredPage
from sidelight.store.saved import SavedRecord
from sidelight.store.schema import refuse_newer

Row = dict[str, Any]
# A failed read of a damaged file raises nearly anything, down to MemoryError for a nonsensical length.
READ_ERRORS = (sqlite3.DatabaseError, MemoryError, LookupError, TypeError, UnicodeError, *queries.UNREADABLE)
ACCESS_ERRORS = (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_IOERR_SHMOPEN, sqlite3.SQLITE_IOERR_SHMSIZE)


class SearchRow(msgspec.Struct):
    id: str
    key: bytes
    started: str
    engine: str
    query: str
    language: str | None = None
    dated_ahead: str | None = None


class PageRow(msgspec.Struct):
    search: int
    page: int
    results: str
    checksum: int | None = None
    listed: int | None = None
    length: int | None = None


class Salvage:
    """Rows are read one at a time, by rowid, so a bad row costs only itself. The file is not changed."""

    def __init__(self, database: Path) -> None:
        # These three are by the search's number.
        self._search_rows: dict[int, SearchRow] = {}
        self._starts: dict[int, datetime] = {}
        self._pages: dict[int, dict[int, StoredPage]] = defaultdict(dict)
        self._saved: list[SavedRecord] = []
        self._earlier_damage: list[Damage] = []
        self._migrations: set[str] = set()
        self._lost_rows: dict[str, int] = {}  # By table.
        self._is_complete = True
        self._last_written = datetime.fromtimestamp(database.stat().st_mtime, UTC)
        with closing(_open_read_only(database)) as self._source:
            _require_access(self._source)
            self._read_tables()
        refuse_newer(self._migrations, database)

    def write_into(self, db: Database) -> None:
        """Doing it twice adds nothing."""
        with db.atomic():
            for number in sorted(self._pages):
                queries.save(db, self._search(number))
            for record in self._saved:
                saved_queries.add_record(db, record)
            for damage in self._earlier_damage:
                queries.note_damage(db, damage)

    def damage(self) -> Damage:
        lost_searches = len(self._search_rows.keys() - self._pages.keys())
        lost_pages = max(self._lost_rows["pages"], lost_searches)
        lost_saved = self._lost_rows.get("saved_pages", 0)
        return Damage(datetime.now(UTC), len(self._pages), lost_searches, lost_pages, lost_saved)

    def is_whole(self) -> bool:
        return self._is_complete and self._search_rows.keys() == self._pages.keys()

    def oldest_start(self) -> datetime:
        return min([self._last_written, *self._starts.values()])

    def _read_tables(self) -> None:
        with suppress(*READ_ERRORS):
            # With this, SQLite opens a file that was cut short, and skips what it cannot parse in the schema.
            self._source.execute("PRAGMA writable_schema = ON")
        self._migrations.update(self._column("SELECT name FROM _sqlite_migrations")[0])
        tables, _ = self._column("SELECT name FROM sqlite_master")
        self._read_table("searches", "started", self._take_search)
        self._read_table("pages", "search", self._take_page)
        # Earlier releases had neither of these.
        if "saved_pages" in tables or "add_saved_pages" in self._migrations:
            self._read_table("saved_pages", "search", self._take_saved)
        if "damage" in tables:
            self._read_table("damage", "time", self._take_damage)

    def _read_table(self, table: str, indexed_column: str, take: Callable[[int, Row], None]) -> None:
        """A scan ends at the first broken disk page, so an index is scanned too, and both from each end."""
        orders = ("rowid", "rowid DESC", indexed_column, f"{indexed_column} DESC")
        scans = [self._column(f"SELECT rowid FROM {table} ORDER BY {order}") for order in orders]
        rowids = {rowid for found, _ in scans for rowid in found if isinstance(rowid, int)}
        taken = 0
        for rowid in sorted(rowids):
            with suppress(*READ_ERRORS):
                row = self._source.execute(f"SELECT * FROM {table} WHERE rowid = ?", [rowid]).fetchone()
                take(rowid, dict(row))
                taken += 1
        # A damaged rowid would count twice in the union, so a complete scan gives the better total.
        totals = [len(found) for found, is_complete in scans if is_complete]
        self._lost_rows[table] = max(0, max(totals, default=len(rowids)) - taken)
        self._is_complete &= bool(totals) and not self._lost_rows[table]

    def _column(self, sql: str) -> tuple[list[Any], bool]:
        """The values up to the first error, and whether there was none."""
        values = []
        with suppress(*READ_ERRORS):
            for (value,) in self._source.execute(sql):
                values.append(value)
            return values, True
        return values, False

    def _take_search(self, number: int, row: Row) -> None:
        search = msgspec.convert(row, SearchRow)
        msgspec.json.encode(search)  # Fails if any of its text is not UTF-8.
        self._starts[number] = queries.parse_time(search.dated_ahead or search.started)
        self._search_rows[number] = search

    def _take_page(self, rowid: int, row: Row) -> None:
        page = msgspec.convert(row, PageRow)
        stored = queries.decode_page(page.results.encode(), page.checksum, page.listed, page.length)
        self._pages[page.search][page.page] = stored

    def _take_saved(self, rowid: int, row: Row) -> None:
        data = msgspec.convert(row["record"], str).encode()
        self._saved.append(saved_queries.decode_record(data, row["checksum"]))

    def _take_damage(self, rowid: int, row: Row) -> None:
        self._earlier_damage.append(msgspec.convert(row, Damage))

    def _search(self, number: int) -> PagedSearch:
        row = self._search_rows.get(number) or self._stand_in_row(number)
        return PagedSearch(
            id=row.id,
            key=row.key,
            engine=row.engine,
            query=row.query,
            started=self._starts.get(number) or self._nearest_start(number),
            pages=self._pages[number],
            language=row.language,
        )

    def _stand_in_row(self, number: int) -> SearchRow:
        """For pages whose search's own row is lost. Its id is the same each time."""
        digest = hashlib.sha256(msgspec.json.encode([number, self._pages[number]])).digest()
        return SearchRow(id=digest[:ID_BYTES].hex(), key=digest, started="", engine="unknown", query="")

    def _nearest_start(self, number: int) -> datetime:
        nearest = min(self._starts, key=lambda other: abs(other - number), default=None)
        return self._last_written if nearest is None else self._starts[nearest]


def _open_read_only(database: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(f"{database.as_uri()}?{_read_only_options(database)}", uri=True)
    connection.row_factory = sqlite3.Row
    # Text that is no longer UTF-8 then fails only when it is encoded, so a column that is not copied cannot.
    connection.text_factory = lambda data: data.decode(errors="surrogateescape")
    return connection


def _read_only_options(database: Path) -> str:
    """The disk may be full or read-only, so SQLite must not need to write."""
    wal, wal_index = Path(f"{database}-wal"), Path(f"{database}-shm")
    if not (wal.exists() and wal.stat().st_size):
        return "immutable=1"  # This would ignore a WAL.
    if wal_index.exists():
        return "mode=ro&readonly_shm=1"  # SQLite then rebuilds the index in memory.
    return "mode=ro"


def _require_access(connection: sqlite3.Connection) -> None:
    """A file that cannot be opened may be sound. It must not pass for one in which nothing is left."""
    try:
        connection.execute("PRAGMA schema_version")
    except READ_ERRORS as error:
        if getattr(error, "sqlite_errorcode", None) in ACCESS_ERRORS:
            raise
