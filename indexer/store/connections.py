"""Lends a store to one call at a time, so that several threads can use one index."""

import os
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress

from indexer.store.contract import Store
from indexer.store.location import Location, is_url, open_store, resolve, shown


class Connections:
    """Connections to a cluster are kept for the next call.

    A folder is opened for each call. That is quick, and files kept open would outlive a restored backup or an
    erasure, and SQLite's locks would not survive a fork of the host.
    """

    def __init__(self, location: Location) -> None:
        self.location = resolve(location)
        self.name = shown(self.location)
        self._idle: dict[int, list[Store]] = defaultdict(list)
        """By process: a fork must not speak through its parent's sockets."""

    @contextmanager
    def borrow(self, create: bool = False) -> Iterator[Store]:
        idle = self._idle[os.getpid()]
        with ExitStack() as stack:
            # Only opening creates what is missing.
            store = (None if create else _taken(idle)) or open_store(self.location, create)
            yield stack.enter_context(closing(store))
            if is_url(self.location) and not create:
                stack.pop_all()
                idle.append(store)

    def close(self) -> None:
        while store := _taken(self._idle[os.getpid()]):
            store.close()


def _taken(idle: list[Store]) -> Store | None:
    with suppress(IndexError):  # One step, so that two threads never take the same.
        return idle.pop()
    return None


@contextmanager
def connections_to(location: Location | Connections) -> Iterator[Connections]:
    if isinstance(location, Connections):
        yield location
    else:
        with closing(Connections(location)) as connections:
            yield connections
