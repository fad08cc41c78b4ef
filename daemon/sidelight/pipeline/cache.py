"""What one answer leaves for the next page of the same search, as bytes for the store."""

from collections.abc import Iterator
from zlib import crc32

import msgspec

from sidelight.answer import Answer, Cluster
from sidelight.pipeline.stages import Work

# Raise it when a part changes its meaning. A cache of another format is passed over, and costs only time.
FORMAT = 3


class Cache(msgspec.Struct, tag_field="format", tag=FORMAT):
    work: Work = Work()
    members: dict[str, set[int]] = {}  # By cluster id. Results are keys, since indexes move between pages.


def dump(work: Work, answer: Answer) -> bytes:
    members = {cluster.id: _keys(cluster, answer) for cluster in _every(answer)}
    return msgspec.msgpack.encode(Cache(work, members))


def load(saved: bytes | None) -> Cache:
    """The bytes are trusted: the store keeps a checksum, and withholds a damaged cache."""
    try:
        return msgspec.msgpack.decode(saved or b"", type=Cache)
    except msgspec.DecodeError:
        return Cache()


def keep_ids(answer: Answer, cache: Cache) -> None:
    """A cluster that holds most of an earlier one, and is a third made of it, takes its id."""
    clusters, free = list(_every(answer)), dict(cache.members)
    for cluster in clusters:
        keys = _keys(cluster, answer)
        for old, members in free.items():
            shared = len(members & keys)
            if 2 * shared > len(members) and 3 * shared >= len(keys):
                for other in clusters:
                    if other.id == old:
                        other.id = cluster.id
                cluster.id = old
                del free[old]
                break


def _every(answer: Answer) -> Iterator[Cluster]:
    yield from answer.clusters
    yield from (aspect for cluster in answer.clusters for aspect in cluster.aspects)


def _keys(cluster: Cluster, answer: Answer) -> set[int]:
    results = (answer.results[member.index] for member in cluster.members)
    return {crc32((r.url or f"{r.title} {r.snippet}").encode(errors="replace")) for r in results}
