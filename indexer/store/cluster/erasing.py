"""Purges deleted documents from the segments on every node."""

import time
from collections.abc import Iterator

from indexer.errors import StoreError
from indexer.store.cluster.server import Answer, Server

PATIENCE_SECONDS = 180.0
_MERGE_SECONDS = 6 * 3600.0


def purge(server: Server, aliases: str) -> None:
    """A shard keeps deleted documents for its replicas until its retention leases advance, every 30 seconds.

    A merge before then would copy them, so it waits. Nobody else may write meanwhile.
    """
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        server.request("POST", f"/{aliases}/_flush")
        server.request("POST", f"/{aliases}/_refresh")
        soiled = [copy for copy in _copies(server, aliases) if copy["docs"]["deleted"]]
        if not soiled:
            return
        if time.monotonic() > deadline:
            raise StoreError(
                f"The data is deleted from {server.address.url}, but the server keeps it in old segments for a replica "
                "that is away. Repeat this command when the cluster's health is green."
            )
        if all(map(_is_released, soiled)):
            started = time.monotonic()
            server.request("POST", f"/{aliases}/_flush?force=true")
            server.request("POST", f"/{aliases}/_forcemerge?only_expunge_deletes=true", seconds=_MERGE_SECONDS)
            deadline += time.monotonic() - started
            server.request("POST", f"/{aliases}/_refresh")
        time.sleep(0.5)


def _copies(server: Server, aliases: str) -> Iterator[Answer]:
    for index in server.request("GET", f"/{aliases}/_stats/docs?level=shards")["indices"].values():
        for copies in index["shards"].values():
            yield from copies


def _is_released(copy: Answer) -> bool:
    return all(lease["retaining_seq_no"] > copy["seq_no"]["max_seq_no"] for lease in copy["retention_leases"]["leases"])
