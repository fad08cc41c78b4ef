"""The tables. A change is a new step below: steps are recorded by name, and never edited once released.

SQLite keeps up to one disk page of each row in its B-tree, where moving the row leaves copies that
`secure_delete` misses. The rest lies in overflow pages, which never move and are zeroed with the row. So in
the large tables, a disk page of `padding` comes before any text. `queries.scrub` sees to the small one.

`salvage` tells the rows of these tables by their shapes, and must learn of any new one.
"""

from pathlib import Path

from sqlite_utils import Database, Migrations

from sidelight.errors import SidelightError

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


def refuse_newer(applied: set[str], path: Path) -> None:
    """A newer release has applied all our steps and more. Any other odd name is damage."""
    with Database(memory=True, execute_plugins=False) as empty:
        if applied > {step.name for step in migrations.pending(empty)}:
            raise SidelightError(
                f"{path} was made by a newer Sidelight and is left untouched. "
                "Upgrade Sidelight, or move that file away."
            )
