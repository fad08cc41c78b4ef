"""The SQL for opened and starred pages, and for the sentence vectors that find them and queries."""

from zlib import crc32

import msgspec
from sqlite_utils import Database

from sidelight.store.meaning import Embedding
from sidelight.store.queries import PADDING, DamageError, delete_rows
from sidelight.store.saved import SavedRecord

_RECORD = msgspec.json.Decoder(SavedRecord)


def records(db: Database) -> list[tuple[SavedRecord, Embedding | None]]:
    sql = "SELECT CAST(record AS BLOB), checksum, model, CAST(vector AS BLOB) FROM saved_pages"
    return [
        (decode_record(data, checksum), Embedding(model, vector) if model and vector else None)
        for data, checksum, model, vector in db.execute(sql)
    ]


def decode_record(data: bytes | None, checksum: object) -> SavedRecord:
    if not data or checksum != crc32(data):
        raise DamageError
    return _RECORD.decode(data)


def add_record(db: Database, record: SavedRecord) -> bool:
    """An opening is deleted with its search, so it is refused if that search is not stored."""
    data = msgspec.json.encode(record)
    sql = f"""
        INSERT OR REPLACE INTO saved_pages (id, search, padding, record, checksum)
        SELECT :id, iif(:is_star, NULL, number), {PADDING}, :record, :checksum
        FROM (SELECT max(number) AS number FROM searches WHERE id = :search)
        WHERE :is_star OR number IS NOT NULL
    """
    row = {"id": record.id, "is_star": record.is_star, "search": record.search}
    return db.execute(sql, row | {"record": data.decode(), "checksum": crc32(data)}).rowcount > 0


def delete_records(db: Database, record_ids: list[str]) -> bool:
    return delete_rows(db, "saved_pages", "+id IN (SELECT value FROM json_each(?))", _as_json(record_ids))


def delete_openings(db: Database) -> bool:
    return delete_rows(db, "saved_pages", "search IS NOT NULL")


def set_record_embedding(db: Database, record_id: str, embedding: Embedding) -> None:
    db.execute("UPDATE saved_pages SET model = ?, vector = ? WHERE id = ?", [*embedding, record_id])


def query_embeddings(db: Database) -> dict[str, Embedding]:
    """By search id."""
    sql = "SELECT id, model, CAST(vector AS BLOB) FROM query_vectors JOIN searches ON search = number"
    return {search_id: Embedding(model, vector or b"") for search_id, model, vector in db.execute(sql)}


def embedded_searches(db: Database) -> set[str]:
    sql = "SELECT id FROM query_vectors JOIN searches ON search = number"
    return {search_id for (search_id,) in db.execute(sql)}


def set_query_embedding(db: Database, search_id: str, embedding: Embedding) -> None:
    sql = f"INSERT OR REPLACE INTO query_vectors SELECT number, {PADDING}, ?, ? FROM searches WHERE id = ?"
    db.execute(sql, [*embedding, search_id])


def _as_json(values: list[str]) -> str:
    return msgspec.json.encode(values).decode()
