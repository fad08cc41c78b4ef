"""What is asked of the tables."""

from datetime import UTC, datetime, timedelta
from typing import Annotated, Any
from zlib import crc32

import msgspec
from sqlite_utils import Database

from sidelight.errors import SidelightError
from sidelight.search import Result
from sidelight.store.damage import Damage
from sidelight.store.pages import PagedSearch


class DamageError(Exception):
    """What is stored is not what was written."""


END_OF_TIME = datetime.max.replace(tzinfo=UTC)
UNREADABLE = (DamageError, msgspec.DecodeError, UnicodeDecodeError)

_SEARCHES = "SELECT number, id, key, started, engine, query, language FROM searches"
_PADDING = "zeroblob((SELECT page_size FROM pragma_page_size))"
_RESULTS = msgspec.json.Decoder(list[Result])
_SearchRow = tuple[int, str, bytes, str, str, str, str | None]


def joinable(db: Database, key: bytes, since: datetime) -> PagedSearch | None:
    sql = f"{_SEARCHES} WHERE key = ? AND started > ? ORDER BY started DESC LIMIT 1"
    row = db.execute(sql, [key, _stamp(since)]).fetchone()
    if row is None:
        return None
    search = _with_pages(db, row)
    sql = "SELECT checksum, CAST(cache AS BLOB) FROM caches WHERE search = ?"
    checksum, cache = db.execute(sql, [row[0]]).fetchone() or (None, None)
    if cache and checksum == crc32(cache):
        search.cache = cache
    return search


def by_id(db: Database, search_id: str) -> PagedSearch | None:
    row = db.execute(f"{_SEARCHES} WHERE id = ?", [search_id]).fetchone()
    return _with_pages(db, row) if row else None


def all_ids(db: Database) -> list[str]:
    return [search_id for (search_id,) in db.execute("SELECT id FROM searches ORDER BY started, number")]


def languages(db: Database) -> set[str | None]:
    return {language for (language,) in db.execute("SELECT DISTINCT language FROM searches")}


def newest_first(
    db: Database, needles: list[str], before: datetime, among: int
) -> tuple[list[PagedSearch], datetime | None]:
    """Among so many searches, those with a page that holds every needle; and from when to go on."""
    sql = "SELECT (SELECT started FROM searches WHERE started < ? ORDER BY started DESC LIMIT 1 OFFSET ?)"
    (since,) = db.execute(sql, [_stamp(before), among - 1]).fetchone()
    sql = f"{_SEARCHES} WHERE started >= ? AND started < ?"
    if needles:
        holds_all = " AND instr(words, ?)" * len(needles)
        sql += f" AND EXISTS (SELECT 1 FROM pages WHERE search = number{holds_all})"
    rows = db.execute(f"{sql} ORDER BY started DESC", [since or "", _stamp(before), *needles]).fetchall()
    return [_with_pages(db, row) for row in rows], moment(since) if since else None


def save(db: Database, search: PagedSearch) -> None:
    # It opens with a write: a transaction that reads first fails if another process writes meanwhile.
    with db.atomic():
        is_new = db.execute(
            "INSERT OR IGNORE INTO searches (id, key, started, engine, query) VALUES (?, ?, ?, ?, ?)",
            [search.id, search.key, _stamp(search.started), search.engine, search.query],
        ).rowcount
        db.execute("UPDATE searches SET language = ? WHERE id = ?", [search.language, search.id])
        (number,) = db.execute("SELECT number FROM searches WHERE id = ?", [search.id]).fetchone()
        for page in sorted((set(search.pages) if is_new else search.unsaved) - search.withheld):
            data = msgspec.json.encode(search.pages[page])
            row = [number, page, search.words_of(page), data.decode(), crc32(data)]
            db.execute(f"INSERT OR REPLACE INTO pages VALUES (?, ?, {_PADDING}, ?, ?, ?)", row)
        if search.cache is not None and not search.withheld:  # The cache tells of every page.
            db.execute(
                f"INSERT OR REPLACE INTO caches VALUES (?, {_PADDING}, ?, ?)",
                [number, crc32(search.cache), search.cache],
            )


def settle_starts(db: Database, now: datetime, latest: datetime) -> None:
    """A search dated ahead counts as begun now, so that it expires.

    Its date is put by, and comes back if the clock gets there: then it was the present clock that was wrong.
    """
    with db.atomic():
        sql = "UPDATE searches SET started = dated_ahead, dated_ahead = NULL WHERE dated_ahead <= ?"
        db.execute(sql, [_stamp(latest)])
        sql = "SELECT number FROM searches WHERE started > ? ORDER BY started DESC"
        for place, (number,) in enumerate(db.execute(sql, [_stamp(latest)]).fetchall()):
            db.execute(
                "UPDATE searches SET dated_ahead = coalesce(dated_ahead, started), started = ?"
                " WHERE number = ?",
                [_stamp(now - timedelta(microseconds=place)), number],
            )


def delete(db: Database, search_id: str) -> bool:
    return _delete(db, "+id = ?", search_id)  # Not by the index: a damaged one would leave the search there.


def delete_before(db: Database, limit: datetime) -> bool:
    return _delete(db, "started < ?", _stamp(limit))


def delete_caches_before(db: Database, limit: datetime) -> None:
    sql = "DELETE FROM caches WHERE (SELECT started FROM searches WHERE number = search) < ?"
    db.execute(sql, [_stamp(limit)])


def scrub(db: Database) -> None:
    """Rid the files of what deleting leaves behind: copies of rows in `searches`, and the WAL."""
    if db.execute("SELECT 1 FROM unscrubbed").fetchall():
        _rewrite_searches(db)
        if db.execute(
            "SELECT freelist_count > page_count / 2 FROM pragma_freelist_count, pragma_page_count"
        ).fetchone()[0]:
            db.vacuum()  # Only to give the room back.
        (busy, _, _) = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        if busy:
            raise SidelightError(
                "Deleted text is still on disk. Close the other program that reads the history."
            )
        db.execute("DELETE FROM unscrubbed")


def check(db: Database) -> None:
    if db.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
        raise DamageError


def note_damage(db: Database, damage: Damage) -> None:
    time, *counts = msgspec.structs.astuple(damage)
    db.execute("INSERT OR IGNORE INTO damage VALUES (?, ?, ?, ?)", [_stamp(time), *counts])


def damage(db: Database) -> Damage | None:
    """The latest, with the losses of all that were not dismissed."""
    sql = "SELECT max(time), recovered, sum(lost_searches), sum(lost_pages) FROM damage"
    time, *counts = db.execute(sql).fetchone()
    return Damage(moment(time), *counts) if time else None


def delete_damage(db: Database, before: datetime = END_OF_TIME) -> None:
    db.execute("DELETE FROM damage WHERE time < ?", [_stamp(before)])


def decode_page(data: bytes, checksum: object = None) -> list[Result]:
    """Release 0.1.0 stored no checksum."""
    if checksum not in (None, crc32(data)):
        raise DamageError
    return _RESULTS.decode(data)


def moment(stamp: str) -> datetime:
    found: datetime = msgspec.convert(stamp, Annotated[datetime, msgspec.Meta(tz=True)])
    return found


def _delete(db: Database, condition: str, value: str) -> bool:
    with db.atomic():
        deleted = db.execute(f"DELETE FROM searches WHERE {condition}", [value]).rowcount
        if deleted:
            db.execute("INSERT INTO unscrubbed VALUES (?)", [deleted])
    return deleted > 0


def _rewrite_searches(db: Database) -> None:
    """Emptying the table zeroes all its disk pages, and those of its indexes."""
    db.execute("PRAGMA foreign_keys = OFF")  # Else the pages would go too.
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
    sql = "SELECT page, CAST(results AS BLOB), checksum FROM pages WHERE search = ?"
    pages = msgspec.convert(db.execute(sql, [number]).fetchall(), list[tuple[int, bytes, int | None]])
    if not pages:
        raise DamageError
    return PagedSearch(
        id=search_id,
        key=key,
        engine=engine,
        query=query,
        started=moment(started),
        pages={page: decode_page(data, checksum) for page, data, checksum in pages},
        language=language,
    )


def _stamp(time: datetime) -> str:
    return time.astimezone(UTC).isoformat(timespec="microseconds")
