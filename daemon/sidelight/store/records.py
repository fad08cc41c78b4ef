"""The records in a SQLite file, read block by block (https://sqlite.org/fileformat2.html).

SQLite gives up at a broken header, schema or inner page, though the rows beneath are whole, and Python lacks
its recovery extension. This needs none of those, and writes nothing. No deleted row comes back, since
`secure_delete` zeroes the blocks that are freed.
"""

import struct
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from sidelight.store.schema import PAGE_SIZE

INDEX_INTERIOR, INDEX_LEAF, TABLE_LEAF = 2, 10, 13
FILE_HEADER, WAL_HEADER, FRAME_HEADER = 100, 32, 24
INTEGER_SIZES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}  # By serial type.
CONSTANTS = {0: None, 8: 0, 9: 1}
FIRST_STRING_TYPE = 12

Values = list[int | bytes | None]
Blocks = dict[int, memoryview]


def records(database: Path) -> Iterator[tuple[int | None, Values]]:
    """Each table row with its rowid, and each index entry with None. Text comes as bytes."""
    blocks = _blocks(database)
    for number, block in blocks.items():
        header = block[FILE_HEADER if number == 1 else 0 :]
        if len(header) < 8 or (kind := header[0]) not in (INDEX_INTERIOR, INDEX_LEAF, TABLE_LEAF):
            continue
        pointers = header[12 if kind == INDEX_INTERIOR else 8 :][: 2 * int.from_bytes(header[3:5])]
        for at in range(0, len(pointers), 2):
            with suppress(LookupError):
                yield _cell(block[int.from_bytes(pointers[at : at + 2]) :], kind, blocks)


def _blocks(database: Path) -> Blocks:
    """The file's, with those that its WAL has committed laid over them."""
    data = memoryview(database.read_bytes())
    blocks = {at // PAGE_SIZE + 1: data[at : at + PAGE_SIZE] for at in range(0, len(data), PAGE_SIZE)}
    wal_file = Path(f"{database}-wal")
    wal = memoryview(wal_file.read_bytes() if wal_file.exists() else b"")
    frame_size, written, last = FRAME_HEADER + PAGE_SIZE, {}, len(blocks)
    for at in range(WAL_HEADER, len(wal) - frame_size + 1, frame_size):
        number, blocks_after_commit, salt = struct.unpack_from(">II8s", wal, at)
        if salt == wal[16:24]:  # Other frames are left from before the last checkpoint.
            written[number] = wal[at + FRAME_HEADER : at + frame_size]
            if blocks_after_commit:
                blocks |= written
                written, last = {}, blocks_after_commit
    return {number: block for number, block in blocks.items() if number <= last}


def _cell(cell: memoryview, kind: int, blocks: Blocks) -> tuple[int | None, Values]:
    size, at = _varint(cell, 4 if kind == INDEX_INTERIOR else 0)
    if kind != TABLE_LEAF:
        return None, _values(cell[at : at + size])  # Our index entries are too short to overflow.
    rowid, at = _varint(cell, at)
    most, least = PAGE_SIZE - 35, (PAGE_SIZE - 12) * 32 // 255 - 23
    local = size
    if size > most:
        local = least + (size - least) % (PAGE_SIZE - 4)
        local = local if local <= most else least
    payload, following = bytearray(cell[at : at + local]), cell[at + local :]
    while len(payload) < size <= len(blocks) * PAGE_SIZE:  # The second bound ends a chain that loops.
        following = blocks[int.from_bytes(following[:4])]
        payload += following[4:] or b"\0"
    return rowid, _values(memoryview(payload)[:size])


def _values(record: memoryview) -> Values:
    start, at = _varint(record, 0)
    header_end, values = start, Values()
    while at < header_end:
        serial, at = _varint(record, at)
        if serial in CONSTANTS:
            values.append(CONSTANTS[serial])
            continue
        is_string = serial >= FIRST_STRING_TYPE
        end = start + ((serial - FIRST_STRING_TYPE) // 2 if is_string else INTEGER_SIZES[serial])
        if end > len(record):
            raise IndexError("The record is cut short")
        field, start = record[start:end], end
        values.append(bytes(field) if is_string else int.from_bytes(field, signed=True))
    return values


def _varint(data: memoryview, at: int) -> tuple[int, int]:
    """The number, and where it ends."""
    value = 0
    while data[at] & 0x80:
        value, at = value << 7 | data[at] & 0x7F, at + 1
    return value << 7 | data[at], at + 1
