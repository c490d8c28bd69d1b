"""One clear message for a library that is not installed."""

from collections.abc import Iterator
from contextlib import contextmanager

from indexer.errors import PlagindexError


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise PlagindexError(
            f"This needs the `{extra}` extra (no module named {error.name}). Run: pip install 'plagindex[{extra}]'"
        ) from error
