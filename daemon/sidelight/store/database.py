"""The database: opening it, repairing it, reading one that cannot be written, and erasing it."""

import logging
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import TypeVar

from filelock import FileLock
from sqlite_utils import Database

from sidelight.errors import SidelightError
from sidelight.store import database_files as files
from sidelight.store import queries
from sidelight.store.home import Home, inode, remove
from sidelight.store.salvage import Salvage
from sidelight.store.schema import PAGE_SIZE, migrations, refuse_newer

LOCK_SECONDS = 30
# NORMAL: a commit survives the death of the process, and a power cut can only undo the last few.
PRAGMAS = ("synchronous = NORMAL", "foreign_keys = ON", "secure_delete = ON", "temp_store = MEMORY")
# Our statements are fixed, so a plain error or a broken constraint means that the schema or an index changed.
SIGNS_OF_DAMAGE = (
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_ERROR,
    sqlite3.SQLITE_CONSTRAINT,
)

Value = TypeVar("Value")
log = logging.getLogger(__name__)


class DatabaseFile:
    """For one thread at a time. It opens on first use, and again after any error."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self._db: Database | None = None
        self._in_memory: Database | None = None
        self._inode: int | None = None
        self._connections = 0  # How many have been opened.
        # Held while the file is made, migrated, moved or removed. SQLite's own locks cover the rest.
        self._lock = FileLock(home.database_lock, timeout=LOCK_SECONDS, mode=0o600)

    def exists(self) -> bool:
        with self._as_user_error():
            return inode(self._home.database) is not None or bool(files.pending_copies(self._home))

    def run(self, work: Callable[[Database], Value]) -> Value:
        with self._as_user_error():
            value = self._run_or_repair(work)
        self._drop_in_memory()
        return value

    def read(self, work: Callable[[Database], Value]) -> Value | None:
        """SQLite must write to open a database. Where it cannot, the work is done on a copy in memory.

        None if there is no database.
        """
        if not self.exists():
            return None
        with self._as_user_error():
            if self._in_memory is None:
                with suppress(sqlite3.OperationalError, OSError):
                    return self._run_or_repair(work)
                self.close()
                self._in_memory = self._copy_into_memory()
            return work(self._in_memory)

    def delete(self, delete: Callable[[Database], bool]) -> bool:
        """Deletes rows and then their bytes. Tells whether there were any."""
        deleted = False

        def delete_and_scrub(db: Database) -> None:
            nonlocal deleted
            deleted |= delete(db)  # This runs again if scrubbing meets damage.
            queries.scrub(db)

        if self.exists():
            self.run(delete_and_scrub)
        return deleted

    def outside_version(self) -> tuple[int, int | None]:
        """Changes when the file is replaced, or another process writes to it."""
        data_version = self.read(lambda db: db.execute("PRAGMA data_version").fetchone()[0])
        return self._connections, data_version

    def revision(self) -> str:
        """Changes with every write, this process's too."""
        connections, data_version = self.outside_version()
        own_changes = self.read(lambda db: db.conn.total_changes)
        return f"{connections}-{data_version or 0}-{own_changes or 0}"

    def damaged_copies(self) -> list[Path]:
        with self._as_user_error():
            return files.salvaged_copies(self._home)

    def close(self) -> None:
        self._disconnect()
        self._drop_in_memory()

    def erase(self) -> None:
        """Remove the files themselves, which needs neither room on the disk nor a sound database."""
        self.close()
        with self._as_user_error():
            if self.exists():
                with self._lock:
                    with suppress(sqlite3.Error, *queries.UNREADABLE):
                        self._refuse_newer()
                    files.remove_all(self._home)
            elif self._home.path.is_dir():
                files.remove_all(self._home)

    def drop_copies(self, is_due: Callable[[datetime], bool] = lambda oldest_start: True) -> None:
        """A damaged copy cannot be edited, so all of it is deleted once any search in it may have to go."""
        with self._as_user_error():
            copies = files.salvaged_copies(self._home)
            due = [
                copy for copy in copies if is_due(datetime.fromtimestamp(copy.stat().st_mtime).astimezone())
            ]
            files.remove_copies(self._home, due)

    @contextmanager
    def _as_user_error(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            self._disconnect()
            cause = getattr(error, "strerror", None) or error
            raise SidelightError(
                f"The history in {self._home.path} cannot be used ({cause}). "
                "See that the disk has room and that you may write there."
            ) from None

    def _run_or_repair(self, work: Callable[[Database], Value]) -> Value:
        try:
            return work(self._connection())
        except sqlite3.Error as error:
            if getattr(error, "sqlite_errorcode", 0) & 0xFF not in SIGNS_OF_DAMAGE:
                raise
        except queries.UNREADABLE:
            pass
        with self._lock:
            is_same_file = self._is_same_file()
            self._disconnect()
            if is_same_file:  # Otherwise another process has already set it aside.
                files.set_aside(self._home)
        return work(self._connection())

    def _connection(self) -> Database:
        if self._db is None or not self._is_same_file():
            self._disconnect()
            self._home.secure()
            with self._lock:
                self._db = self._open()
            self._connections += 1
        return self._db

    def _is_same_file(self) -> bool:
        """Another process may have erased the file or set it aside, and so may the user."""
        return inode(self._home.database) == self._inode

    def _open(self) -> Database:
        path = self._home.database
        if path.exists() and not path.stat().st_size:  # SQLite would take an emptied file for a new one.
            files.set_aside(self._home)
        with ExitStack() as on_failure:
            if not path.exists():
                remove(*files.files_of(path))
                path.touch(mode=0o600)  # SQLite gives the WAL the same rights.
                on_failure.callback(files.remove_if_empty, path)  # A full disk leaves an empty file.
            self._inode = inode(path)
            self._refuse_newer()
            db = Database(path, execute_plugins=False)
            on_failure.callback(db.close)
            db.conn.text_factory = bytes.decode  # sqlite3's own error for damaged text would quote it.
            db.execute(f"PRAGMA page_size = {PAGE_SIZE}")
            db.enable_wal()
            for pragma in PRAGMAS:
                db.execute(f"PRAGMA {pragma}")
            migrations.apply(db)
            self._salvage_copies(db)
            on_failure.pop_all()
        return db

    def _salvage_copies(self, db: Database) -> None:
        """A copy stays pending until its searches are safe on disk, so a crash here loses nothing."""
        for copy in files.pending_copies(self._home):
            salvage = Salvage(copy)
            salvage.write_into(db)
            queries.note_damage(db, salvage.damage())
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            log.warning("%s", salvage.damage().message())
            if salvage.is_whole():
                files.remove_copies(self._home, [copy])
            else:
                files.mark_salvaged(self._home, copy, salvage.oldest_start())

    def _copy_into_memory(self) -> Database:
        db = Database(memory=True, execute_plugins=False)
        migrations.apply(db)
        for file in filter(Path.exists, [self._home.database, *files.pending_copies(self._home)]):
            salvage = Salvage(file)
            salvage.write_into(db)
            was_set_aside = file != self._home.database
            has_tables = file.stat().st_size > PAGE_SIZE
            if was_set_aside or (has_tables and not salvage.is_whole()):
                queries.note_damage(db, salvage.damage())
        return db

    def _refuse_newer(self) -> None:
        # Read-only, since closing any other connection moves the WAL into the file.
        with closing(sqlite3.connect(f"{self._home.database.as_uri()}?mode=ro", uri=True)) as connection:
            connection.text_factory = bytes.decode
            try:
                applied = migrations.applied(Database(connection, execute_plugins=False))
            except KeyError:  # A column has another name.
                raise queries.DamageError from None
        refuse_newer({step.name for step in applied}, self._home.database)

    def _disconnect(self) -> None:
        if self._db is not None:
            self._db.close()
            self._db = None

    def _drop_in_memory(self) -> None:
        if self._in_memory is not None:
            self._in_memory.close()
            self._in_memory = None
