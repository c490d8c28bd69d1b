"""Records as documents of one index."""

from base64 import b64decode, b64encode
from collections.abc import Callable, Iterable, Iterator

from indexer.model import digest_of
from indexer.store.cluster.server import Server, delete_action, index_action
from indexer.store.cluster.templates import fill, from_keyword, to_keyword
from indexer.store.contract import Record

_PAGE = 1_000
_TAGS_IN_QUERY = 5_000


class ClusterRecords:
    def __init__(self, server: Server, alias: str, guard: Callable[[], None]) -> None:
        self._server = server
        self._alias = alias
        self._guard = guard

    def get(self, kind: str, keys: Iterable[str]) -> dict[str, bytes]:
        wanted = list(dict.fromkeys(keys))
        values = self._server.get(self._alias, (digest_of(kind, key) for key in wanted), "value")
        return {key: b64decode(value) for key, value in zip(wanted, values, strict=True) if value is not None}

    def find(self, kind: str, tags: Iterable[str] | None = None) -> Iterator[Record]:
        if tags is None:
            bodies = [fill("records", kind=kind)]
        else:
            wanted = sorted(map(to_keyword, set(tags)))
            starts = range(0, len(wanted), _TAGS_IN_QUERY)
            bodies = [fill("tagged_records", kind=kind, tags=wanted[at : at + _TAGS_IN_QUERY]) for at in starts]
        seen: set[str] = set()
        for body in bodies:
            for hit in self._server.scan(self._alias, body, _PAGE):
                key, value, its_tags = (hit["_source"][field] for field in ("key", "value", "tags"))
                if key not in seen:
                    yield Record(from_keyword(key), b64decode(value), tuple(map(from_keyword, its_tags)))
                if len(bodies) > 1:
                    seen.add(key)

    def keys(self, kind: str) -> Iterator[str]:
        return (from_keyword(hit["sort"][0]) for hit in self._server.scan(self._alias, fill("keys", kind=kind)))

    def put(self, kind: str, records: Iterable[Record]) -> None:
        actions = (index_action(digest_of(kind, record.key), _source_of(kind, record)) for record in records)
        self._server.bulk(self._alias, actions, self._guard)

    def delete(self, kind: str, keys: Iterable[str]) -> None:
        self._server.bulk(self._alias, (delete_action(digest_of(kind, key)) for key in keys), self._guard)


def _source_of(kind: str, record: Record) -> dict[str, object]:
    tags = [to_keyword(tag) for tag in record.tags]
    return {"kind": kind, "key": to_keyword(record.key), "tags": tags, "value": b64encode(record.value).decode()}
