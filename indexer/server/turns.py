"""Shares the interpreter out while a check is under way.

The cores are short then, and each new check makes its first cases slow. A crowd of lookups would starve those.
"""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, nullcontext


class Turns:
    """Beside a check, one case or lookup is worked on at a time."""

    def __init__(self, is_checking: Callable[[], bool]) -> None:
        self._is_checking = is_checking
        self._at_work, self._next_lookup = asyncio.Lock(), asyncio.Lock()

    @asynccontextmanager
    async def for_case(self) -> AsyncIterator[None]:
        async with self._at_work if self._is_checking() else nullcontext():
            yield

    @asynccontextmanager
    async def for_lookup(self) -> AsyncIterator[None]:
        """Scripts send many at once. They queue apart, so that a reviewer's case waits for only one of them."""
        async with self._next_lookup if self._is_checking() else nullcontext(), self.for_case():
            yield
