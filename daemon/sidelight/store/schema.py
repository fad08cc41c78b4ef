"""The tables. A change is a new step below: steps are recorded by name, and never edited once released.

Why rows have `padding`: SQLite keeps the first disk page of each row in the table's B-tree, and rebalancing
the tree leaves stale copies that `secure_delete` does not zero. The rest of a row lies in overflow pages,
which never move and are zeroed with it. So a disk page of zeros comes before any of the user's text.
`searches` has no padding, and `queries.scrub` rewrites it instead.

`salvage` must learn of any new table whose rows cannot be computed again.
"""

from contextlib import suppress
from pathlib import Path

import msgspec
from sqlite_utils import Database, Migrations

from sidelight.errors import SidelightError
from sidelight.search import Result
from sidelight.store.word_index import page_index

PAGE_SIZE = 1024  # Small, since each row has that much padding.

migrations = Migrations("sidelight")


@migrations()
def create_searches(db: Database) -> None:
    db.executescript(
        """
        CREATE TABLE searches (
            number INTEGER PRIMARY KEY,
            id TEXT NOT NULL UNIQUE,
            key BLOB NOT NULL,      -- Page.key()
            started TEXT NOT NULL,  -- ISO 8601 in UTC, so it sorts as text
            engine TEXT NOT NULL,
            query TEXT NOT NULL
        );
        CREATE INDEX searches_by_key ON searches (key, started);
        CREATE INDEX searches_by_start ON searches (started);

        CREATE TABLE pages (
            search INTEGER NOT NULL REFERENCES searches ON DELETE CASCADE,
            page INTEGER NOT NULL,
            padding BLOB NOT NULL,
            words TEXT NOT NULL,    -- the query and the results, folded for full-text search
            results TEXT NOT NULL,  -- JSON, as posted
            PRIMARY KEY (search, page)
        );

        -- The analysed text and the formal context, for as long as more pages may join.
        CREATE TABLE caches (
            search INTEGER PRIMARY KEY REFERENCES searches ON DELETE CASCADE,
            padding BLOB NOT NULL,
            checksum INTEGER NOT NULL,  -- compiled code trusts the cache's indexes
            cache BLOB NOT NULL
        );

        -- Has a row from the moment searches are deleted until their bytes are gone as well.
        CREATE TABLE unscrubbed (searches INTEGER NOT NULL);
        """
    )


@migrations()
def add_checksums_languages_and_damage(db: Database) -> None:
    """Earlier rows have NULL in the new columns, so none is rewritten."""
    db.executescript(
        """
        ALTER TABLE pages ADD COLUMN checksum INTEGER;
        ALTER TABLE searches ADD COLUMN language TEXT;
        ALTER TABLE searches ADD COLUMN dated_ahead TEXT;
        CREATE TABLE damage (
            time TEXT PRIMARY KEY,
            recovered INTEGER NOT NULL,
            lost_searches INTEGER NOT NULL,
            lost_pages INTEGER NOT NULL
        );
        """
    )


@migrations()
def add_saved_pages(db: Database) -> None:
    db.executescript(
        """
        -- Opened and starred pages.
        CREATE TABLE saved_pages (
            id TEXT NOT NULL UNIQUE,
            search INTEGER REFERENCES searches ON DELETE CASCADE,  -- NULL for a star, which outlives it
            padding BLOB NOT NULL,
            record TEXT NOT NULL,  -- JSON of a SavedRecord
            checksum INTEGER NOT NULL,
            model TEXT,
            vector BLOB
        );
        CREATE INDEX saved_pages_by_search ON saved_pages (search);

        CREATE TABLE query_vectors (
            search INTEGER PRIMARY KEY REFERENCES searches ON DELETE CASCADE,
            padding BLOB NOT NULL,
            model TEXT NOT NULL,
            vector BLOB NOT NULL
        );

        ALTER TABLE damage ADD COLUMN lost_saved INTEGER NOT NULL DEFAULT 0;
        """
    )


@migrations()
def add_page_lengths(db: Database) -> None:
    """As in `StoredPage`. `listed` counts the first of the `results`, and the rest were dropped."""
    db.executescript(
        """
        ALTER TABLE pages ADD COLUMN listed INTEGER;
        ALTER TABLE pages ADD COLUMN length INTEGER;
        """
    )


@migrations()
def index_words_by_result(db: Database) -> None:
    """Rewrites `pages.words` in the format of `word_index`."""
    for (rowid,) in db.execute("SELECT rowid FROM pages").fetchall():
        (data,) = db.execute("SELECT CAST(results AS BLOB) FROM pages WHERE rowid = ?", [rowid]).fetchone()
        with suppress(msgspec.DecodeError, UnicodeDecodeError):  # Damage is dealt with when the page is read.
            index = page_index(msgspec.json.decode(data or b"", type=list[Result]))
            db.execute("UPDATE pages SET words = ? WHERE rowid = ?", [index, rowid])


def refuse_newer(applied: set[str], path: Path) -> None:
    """A newer release has applied all our steps and more. Any other odd name is damage."""
    with Database(memory=True, execute_plugins=False) as empty:
        if applied > {step.name for step in migrations.pending(empty)}:
            raise SidelightError(
                f"{path} was made by a newer Sidelight and is left untouched. "
                "Upgrade Sidelight, or move that file away."
            )
