"""The SQL for searches, their pages and damage reports."""

from collections import defaultdict
from datetime import UTC, datetime, timedelta
from typing import Annotated, Any, NamedTuple
from zlib import crc32

import msgspec
from sqlite_utils import Database

from sidelight.errors import SidelightError
from sidelight.search import Result
from sidelight.store.damage import Damage
from sidelight.store.pages import PagedSearch, StoredPage


class DamageError(Exception):
    """What is stored is not what was written."""


END_OF_TIME = datetime.max.replace(tzinfo=UTC)
UNREADABLE = (DamageError, msgspec.DecodeError, UnicodeDecodeError)
PADDING = "zeroblob((SELECT page_size FROM pragma_page_size))"  # `schema` says why.

_SEARCHES = "SELECT number, id, key, started, engine, query, language FROM searches"
_RESULTS = msgspec.json.Decoder(list[Result])
_Time = Annotated[datetime, msgspec.Meta(tz=True)]
_SearchRow = tuple[int, str, bytes, _Time, str, str, str | None]
_PageRow = tuple[int, bytes, int | None, int | None, int | None]


class SearchHeader(NamedTuple):
    """A search without its results."""

    id: str
    query: str
    started: _Time
    language: str | None


class Counts(msgspec.Struct):
    searches: int = 0
    opened: int = 0
    stars: int = 0


def latest_with_key(db: Database, key: bytes, since: datetime) -> PagedSearch | None:
    """With its cache, unless that fails its checksum."""
    sql = f"{_SEARCHES} WHERE key = ? AND started > ? ORDER BY started DESC LIMIT 1"
    row = db.execute(sql, [key, _timestamp(since)]).fetchone()
    if row is None:
        return None
    search = _with_pages(db, row)
    search.cache = cache_of(db, search.id)
    return search


def cache_of(db: Database, search_id: str) -> bytes | None:
    sql = "SELECT checksum, CAST(cache AS BLOB) FROM caches JOIN searches ON search = number WHERE id = ?"
    checksum, cache = db.execute(sql, [search_id]).fetchone() or (None, None)
    return cache if cache and checksum == crc32(cache) else None


def by_id(db: Database, search_id: str) -> PagedSearch | None:
    row = db.execute(f"{_SEARCHES} WHERE id = ?", [search_id]).fetchone()
    return _with_pages(db, row) if row else None


def headers(
    db: Database, since: datetime | None, before: datetime | None, limit: int | None
) -> list[SearchHeader]:
    """Newest first."""
    sql = """
        SELECT id, query, started, language FROM searches WHERE started >= ? AND started < ?
        ORDER BY started DESC, number DESC LIMIT ?
    """
    rows = db.execute(
        sql, [_timestamp(since) if since else "", _timestamp(before or END_OF_TIME), limit or -1]
    )
    return msgspec.convert(rows.fetchall(), list[SearchHeader])


def word_indexes(db: Database, search_ids: list[str]) -> list[dict[int, str]]:
    """For each search, by page number."""
    sql = """
        SELECT id, page, words FROM pages JOIN searches ON search = number
        WHERE id IN (SELECT value FROM json_each(?)) ORDER BY id, page
    """
    rows = db.execute(sql, [msgspec.json.encode(search_ids).decode()]).fetchall()
    indexes: dict[str, dict[int, str]] = defaultdict(dict)
    for search_id, page, words in msgspec.convert(rows, list[tuple[str, int, str]]):
        indexes[search_id][page] = words
    return [indexes[search_id] for search_id in search_ids]


def counts(db: Database) -> Counts:
    sql = "SELECT (SELECT count(*) FROM searches), count(search), count(*) - count(search) FROM saved_pages"
    return Counts(*db.execute(sql).fetchone())


def save(db: Database, search: PagedSearch) -> None:
    # It starts with a write: a transaction that reads first fails if another process writes meanwhile.
    with db.atomic():
        is_new = db.execute(
            "INSERT OR IGNORE INTO searches (id, key, started, engine, query) VALUES (?, ?, ?, ?, ?)",
            [search.id, search.key, _timestamp(search.started), search.engine, search.query],
        ).rowcount
        db.execute("UPDATE searches SET language = ? WHERE id = ?", [search.language, search.id])
        (number,) = db.execute("SELECT number FROM searches WHERE id = ?", [search.id]).fetchone()
        for page_number in sorted((set(search.pages) if is_new else search.unsaved) - search.withheld):
            page = search.pages[page_number]
            data = msgspec.json.encode(page.results())
            texts = search.word_index(page_number), data.decode()
            db.execute(
                "INSERT OR REPLACE INTO pages"
                " (search, page, padding, words, results, checksum, listed, length)"
                f" VALUES (?, ?, {PADDING}, ?, ?, ?, ?, ?)",
                [number, page_number, *texts, crc32(data), len(page.listed), page.length],
            )
        if search.cache is not None and not search.withheld:  # The cache holds text from every page.
            db.execute(
                f"INSERT OR REPLACE INTO caches VALUES (?, {PADDING}, ?, ?)",
                [number, crc32(search.cache), search.cache],
            )


def correct_future_dates(db: Database, now: datetime, latest: datetime) -> None:
    """A search dated after `latest` is redated to now, so that it expires.

    Its original date is restored if the clock reaches it: then it was the present clock that was wrong.
    """
    with db.atomic():
        sql = "UPDATE searches SET started = dated_ahead, dated_ahead = NULL WHERE dated_ahead <= ?"
        db.execute(sql, [_timestamp(latest)])
        sql = "SELECT number FROM searches WHERE started > ? ORDER BY started DESC"
        for position, (number,) in enumerate(db.execute(sql, [_timestamp(latest)]).fetchall()):
            db.execute(
                "UPDATE searches SET dated_ahead = coalesce(dated_ahead, started), started = ?"
                " WHERE number = ?",
                [_timestamp(now - timedelta(microseconds=position)), number],
            )


def delete(db: Database, search_id: str) -> bool:
    # The plus sign bypasses the index: a damaged one would leave the search in place.
    return delete_rows(db, "searches", "+id = ?", search_id)


def delete_before(db: Database, limit: datetime) -> bool:
    return delete_rows(db, "searches", "started < ?", _timestamp(limit))


def delete_caches_before(db: Database, limit: datetime) -> None:
    sql = "DELETE FROM caches WHERE (SELECT started FROM searches WHERE number = search) < ?"
    db.execute(sql, [_timestamp(limit)])


def delete_rows(db: Database, table: str, condition: str, *values: str) -> bool:
    """Also notes that `scrub` is due, in the same transaction, so that a crash cannot skip it."""
    with db.atomic():
        deleted = db.execute(f"DELETE FROM {table} WHERE {condition}", values).rowcount
        if deleted:
            db.execute("INSERT INTO unscrubbed VALUES (?)", [deleted])
    return deleted > 0


def scrub(db: Database) -> None:
    """Removes the bytes that deleting leaves behind: stale copies of rows of `searches`, and the WAL."""
    if not db.execute("SELECT 1 FROM unscrubbed").fetchall():
        return
    _rewrite_searches(db)
    sql = "SELECT freelist_count > page_count / 2 FROM pragma_freelist_count, pragma_page_count"
    (is_mostly_free,) = db.execute(sql).fetchone()
    if is_mostly_free:
        db.vacuum()  # Only to give the space back.
    (busy, _, _) = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    if busy:
        raise SidelightError("Deleted text is still on disk. Close the other program that reads the history.")
    db.execute("DELETE FROM unscrubbed")


def check(db: Database) -> None:
    if db.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
        raise DamageError


def note_damage(db: Database, damage: Damage) -> None:
    losses = damage.lost_searches, damage.lost_pages, damage.lost_saved
    db.execute(
        "INSERT OR IGNORE INTO damage VALUES (?, ?, ?, ?, ?)",
        [_timestamp(damage.time), damage.recovered, *losses],
    )


def damage(db: Database) -> Damage | None:
    """The latest report, with the losses of all that were not dismissed."""
    sql = "SELECT max(time), recovered, sum(lost_searches), sum(lost_pages), sum(lost_saved) FROM damage"
    time, *numbers = db.execute(sql).fetchone()
    return Damage(parse_time(time), *numbers) if time else None


def delete_damage(db: Database, before: datetime = END_OF_TIME) -> None:
    db.execute("DELETE FROM damage WHERE time < ?", [_timestamp(before)])


def decode_page(data: bytes, checksum: int | None, listed: int | None, length: int | None) -> StoredPage:
    """Release 0.1.0 stored none of the numbers, and 0.2.0 only the checksum."""
    if checksum not in (None, crc32(data)):
        raise DamageError
    results = _RESULTS.decode(data)
    listed = len(results) if listed is None else listed
    return StoredPage(results[:listed], results[listed:], max(length or 0, listed))


def parse_time(timestamp: object) -> datetime:
    parsed: datetime = msgspec.convert(timestamp, _Time)
    return parsed


def _rewrite_searches(db: Database) -> None:
    """Emptying the table zeroes all its disk pages, and those of its indexes."""
    db.execute("PRAGMA foreign_keys = OFF")  # Or the delete would cascade.
    try:
        with db.atomic():
            db.execute("INSERT INTO unscrubbed VALUES (0)")  # A write first, as in `save`.
            db.execute("CREATE TEMP TABLE kept AS SELECT * FROM searches")
            db.execute("DELETE FROM searches")
            db.execute("INSERT INTO searches SELECT * FROM kept")
            db.execute("DROP TABLE kept")
    finally:
        db.execute("PRAGMA foreign_keys = ON")


def _with_pages(db: Database, row: tuple[Any, ...]) -> PagedSearch:
    number, search_id, key, started, engine, query, language = msgspec.convert(row, _SearchRow)
    sql = "SELECT page, CAST(results AS BLOB), checksum, listed, length FROM pages WHERE search = ?"
    rows = msgspec.convert(db.execute(sql, [number]).fetchall(), list[_PageRow])
    if not rows:
        raise DamageError
    return PagedSearch(
        id=search_id,
        key=key,
        engine=engine,
        query=query,
        started=started,
        pages={row[0]: decode_page(*row[1:]) for row in rows},
        language=language,
    )


def _timestamp(time: datetime) -> str:
    return time.astimezone(UTC).isoformat(timespec="microseconds")
