"""Who may write what.

All claims are in one document that is only ever compared and swapped. A holder counts up a beat in it, and a
rival who watches that beat stand still for a whole lease takes over. So no two clocks need to agree.
"""

import os
import secrets
import socket
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NotRequired, TypedDict

from indexer.errors import StoreError
from indexer.model import digest_of
from indexer.store.cluster.failures import Missing, Refusal
from indexer.store.cluster.indices import Indices
from indexer.store.cluster.server import Server
from indexer.store.contract import AWAITED_SECONDS
from indexer.threads import HEARTBEAT

BEAT_SECONDS = 1.0
LEASE_SECONDS = 30.0

EVERYTHING = "collection:"
REBUILD = "rebuild"


class Holder(TypedDict):
    claims: list[str]
    beat: int
    host: str
    system: str
    process: int
    awaited: NotRequired[bool]


Table = dict[str, Holder]


def claim_on(collection: str | None) -> str:
    """Hashed, so that an erased collection leaves no name here."""
    return EVERYTHING if collection is None else EVERYTHING + digest_of(collection)


class Locks:
    def __init__(self, server: Server, indices: Indices) -> None:
        self._server = server
        self._indices = indices
        self._token = secrets.token_hex(8)
        self._claims: list[str] = []
        self._is_awaited = False
        self._confirmed = 0.0
        self._mutex = threading.RLock()

    @contextmanager
    def hold(self, claim: str, patience: float = 0, awaited: bool = False) -> Iterator[None]:
        """Waits out a dead rival's lease, and a living one for `patience` seconds."""
        if any(claim.startswith(held) for held in self._claims):
            yield
            return
        if not self._claims:
            self._is_awaited = awaited
        self._acquire(claim, patience)
        released = threading.Event()
        if self._claims == [claim]:  # The outermost claim's beat serves those inside it.
            threading.Thread(target=self._beat_until, args=(released,), name=HEARTBEAT, daemon=True).start()
        try:
            yield
        finally:
            released.set()
            with self._mutex, suppress(StoreError):  # A claim that cannot be released runs out by itself.
                self._claims.remove(claim)
                self._change(self._renew)

    def guard(self) -> None:
        """Raises if a claim may have passed to another writer, as when this process was suspended."""
        if self._claims and time.time() - self._confirmed > LEASE_SECONDS / 3:
            self._change(self._renew)

    def _acquire(self, claim: str, patience: float) -> None:
        started = time.monotonic()
        last_moved: dict[str, tuple[int, float]] = {}

        def take(table: Table) -> bool:
            now, free = time.monotonic(), True
            for token, rival in list(table.items()):
                if token == self._token or not any(_overlap(claim, held) for held in rival["claims"]):
                    continue
                beat, since = last_moved.setdefault(token, (rival["beat"], now))
                if beat != rival["beat"]:
                    waits = rival.get("awaited", False) and not self._is_awaited
                    if now - started >= max(patience, AWAITED_SECONDS * waits):
                        raise self._refusal(claim, rival)
                    last_moved[token], free = (rival["beat"], now), False
                elif _has_died_here(rival) or now - since > LEASE_SECONDS:
                    self._indices.show_all_writes()
                    del table[token]
                else:
                    free = False
            if free:
                self._enter(table, [*self._claims, claim])
            return free

        while True:
            with self._mutex:
                if self._change(take):
                    self._claims.append(claim)
                    return
            time.sleep(BEAT_SECONDS / 5)

    def _beat_until(self, released: threading.Event) -> None:
        while not released.wait(BEAT_SECONDS):
            with suppress(StoreError):  # `guard` reports it, in the thread that writes.
                self._change(self._renew)

    def _renew(self, table: Table) -> bool:
        if self._claims:
            self._enter(table, self._claims)
            return True
        return table.pop(self._token, None) is not None

    def _enter(self, table: Table, claims: list[str]) -> None:
        if self._claims and self._token not in table:
            raise StoreError(
                f"This command stalled, and another took over writing to {self._server.address.url}. Run it again."
            )
        beat = table[self._token]["beat"] + 1 if self._token in table else 0
        table[self._token] = Holder(
            claims=claims, beat=beat, host=socket.gethostname(), system=_system(), process=os.getpid()
        )
        if self._is_awaited:
            table[self._token]["awaited"] = True

    def _change(self, edit: Callable[[Table], bool]) -> bool:
        """Writes the table if `edit` returns True, starting over whenever another writer came between."""
        with self._mutex:
            started = time.time()  # The monotonic clock stops while a laptop sleeps.
            table, condition = self._read()
            while edit(table):
                if not self._write(table, condition):
                    entry = table.get(self._token)
                    table, condition = self._read()
                    if table.get(self._token) != entry:  # Otherwise a first try got through, and its reply was lost.
                        continue
                self._confirmed = started
                return True
            return False

    def _write(self, table: Table, condition: str) -> bool:
        target = f"/{self._indices.locks}/_doc/table?require_alias=true&{condition}"
        try:
            self._server.request("PUT", target, {"holders": table}, LEASE_SECONDS)
        except Refusal as refusal:
            if refusal.status != 409:
                raise
            return False
        return True

    def _read(self) -> tuple[Table, str]:
        try:
            found = self._server.request("GET", f"/{self._indices.locks}/_doc/table", seconds=LEASE_SECONDS)
        except Refusal as refusal:
            if refusal.status != 404:
                raise
            if isinstance(refusal, Missing):
                self._indices.restore("locks")
            return {}, "op_type=create"
        return found["_source"]["holders"], f"if_seq_no={found['_seq_no']}&if_primary_term={found['_primary_term']}"

    def _refusal(self, claim: str, rival: Holder) -> StoreError:
        return StoreError(
            f"Another command (process {rival['process']} on {rival['host']}) is "
            f"{'rebuilding' if claim == REBUILD else 'writing to'} the index at {self._server.address.url}. "
            "Try again when it has finished."
        )


def _overlap(one: str, other: str) -> bool:
    return one.startswith(other) or other.startswith(one)


def _system() -> str:
    """Equal for two processes only if they share their process ids. Empty where that cannot be told."""
    try:
        return digest_of(Path("/proc/sys/kernel/random/boot_id").read_text(), os.readlink("/proc/self/ns/pid"))
    except OSError:
        return ""


def _has_died_here(holder: Holder) -> bool:
    if holder["system"] and holder["system"] == _system():
        try:
            os.kill(holder["process"], 0)
        except OSError as error:
            return isinstance(error, ProcessLookupError)
    return False
