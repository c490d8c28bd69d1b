"""What `remove` has erased and no source may bring back. Only hashes are kept of it."""

from indexer.catalog.catalog import Catalog
from indexer.catalog.stored import RecordType
from indexer.model import Submission, digest_of


def mark_of(what: str, name: str) -> str:
    """`what` is "collection", "submission" or "person"."""
    return digest_of("removed", what, name)


class Removed:
    def __init__(self, catalog: Catalog) -> None:
        self._marks = set(catalog.records.keys(RecordType.REMOVED))

    def has(self, what: str, name: str) -> bool:
        return bool(self._marks) and mark_of(what, name) in self._marks

    def covers(self, submission: Submission) -> bool:
        return (
            self.has("collection", submission.collection)
            or self.has("submission", submission.key)
            or any(self.has("person", person) for person in submission.people)
        )
