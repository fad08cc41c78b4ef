"""Reading and writing the saved pages, and the sentence vectors that find them and queries by meaning."""

import sqlite3
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from sqlite_utils import Database

from sidelight.store import saved_queries
from sidelight.store.database import DatabaseFile
from sidelight.store.meaning import Embedding, embed
from sidelight.store.queries import SearchHeader
from sidelight.store.saved import SavedPages, SavedRecord


class SavedStore:
    """Every page of results is checked against the saved pages, so they are cached in memory."""

    def __init__(self, file: DatabaseFile) -> None:
        self._file = file
        self._cached = SavedPages([])
        self._cached_version: object = None

    def pages(self) -> SavedPages:
        version = self._file.outside_version()
        if version != self._cached_version:
            self._cached = SavedPages(self._file.read(saved_queries.records) or [], earlier=self._cached)
            self._cached_version = version
        return self._cached

    def clear_cache(self) -> None:
        self._cached, self._cached_version = SavedPages([]), None

    def add(self, record: SavedRecord) -> bool:
        self._cached_version = None
        return self._file.run(lambda db: saved_queries.add_record(db, record))

    def records_of_page(self, record_id: str, is_star: bool) -> list[SavedRecord]:
        """A page's star, or every record that it was opened. The id is of any of its records."""
        saved = self.pages()
        results = [record.result for record in saved.records if record.id == record_id]
        return [
            record for result in results for record in saved.records_of(result) if record.is_star == is_star
        ]

    def forget_page(self, record_id: str, is_star: bool) -> bool:
        return self._forget(self.records_of_page(record_id, is_star)) > 0

    def forget_stars_of(self, search_id: str) -> int:
        return self._forget(
            [each for each in self.pages().records if each.is_star and each.search == search_id]
        )

    def query_embeddings(self) -> dict[str, Embedding]:
        return self._file.read(saved_queries.query_embeddings) or {}

    def embedded_searches(self) -> set[str]:
        return self._file.read(saved_queries.embedded_searches) or set()

    def embed(self, item: SavedRecord | SearchHeader) -> Embedding | None:
        """Computes and stores the vector of a saved page, or of a search's query."""
        save: Callable[[Database, str, Embedding], None]
        if isinstance(item, SavedRecord):
            text, save = item.text(), saved_queries.set_record_embedding
        else:
            text, save = item.query, saved_queries.set_query_embedding
        embedding = embed(text, item.language)

        def save_if_possible(db: Database, embedding: Embedding) -> None:
            # A vector can be made again. On a full disk, an error would close the file, which could then
            # not be opened for the search's next page.
            with suppress(sqlite3.OperationalError):
                save(db, item.id, embedding)

        if embedding:
            # `read`, so that it also works on the copy in memory that stands in for an unwritable file.
            self._file.read(lambda db: save_if_possible(db, embedding))
            if isinstance(item, SavedRecord):
                self._cached_version = None
        return embedding

    def _forget(self, records: list[SavedRecord]) -> int:
        if records:
            self.clear_cache()
            self._file.delete(partial(saved_queries.delete_records, record_ids=[each.id for each in records]))
            self._file.drop_copies()
        return len(records)
