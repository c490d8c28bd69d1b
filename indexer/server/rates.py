"""Counts what each caller has used within a span of time."""

import math
import time
from collections import Counter


class Rate:
    """For the event loop's thread. All counts start again together, so callers that have left take no room."""

    def __init__(self, most: int, seconds: int) -> None:
        self._most, self._seconds = most, seconds
        self._used: Counter[str] = Counter()
        self._ends = 0.0

    def spend(self, caller: str, amount: int = 1) -> int:
        """Returns 0 if the caller may, and else the seconds to wait."""
        if (now := time.monotonic()) >= self._ends:
            self._used, self._ends = Counter(), now + self._seconds
        if self._used[caller] + amount > self._most:
            return math.ceil(self._ends - now)
        self._used[caller] += amount
        return 0

    def refund(self, caller: str) -> None:
        self._used[caller] = max(self._used[caller] - 1, 0)
