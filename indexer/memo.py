"""Works on each distinct file once: most of what a class hands in is the same starter code, tests and libraries."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import Any, TypeVar, cast

_Function = TypeVar("_Function", bound=Callable[..., Any])

_MOST_BYTES = 16_000_000
_ENTRY_BYTES = 300


class _Memo:
    def __init__(self) -> None:
        self.by_text: dict[str | bytes, dict[Hashable, Any]] = {}
        self._bytes = 0

    def keep(self, text: str | bytes, question: Hashable, answer: object) -> None:
        """When it is full it starts afresh. What everyone has is back with the next submission."""
        if self._bytes > _MOST_BYTES:
            self.by_text, self._bytes = {}, 0
        if (answers := self.by_text.get(text)) is None:
            answers = self.by_text[text] = {}
            self._bytes += len(text)
        answers[question] = answer
        self._bytes += _ENTRY_BYTES


_current: ContextVar[_Memo | None] = ContextVar("memo", default=None)


@contextmanager
def remembering() -> Iterator[None]:
    """Around one run's reading or reporting. Nothing is remembered outside it, so a server keeps nobody's text."""
    before = _current.set(_Memo())
    try:
        yield
    finally:
        _current.reset(before)


def remembered(function: _Function) -> _Function:
    """For a function whose first argument is a file's bytes or text, and whose result follows from its arguments alone.

    Callers share the result, and must not change it.
    """

    @wraps(function)
    def once(text: str | bytes, *details: Hashable) -> Any:
        if (memo := _current.get()) is None:
            return function(text, *details)
        question, answers = (function, details), memo.by_text.get(text)
        if answers and question in answers:
            return answers[question]
        answer = function(text, *details)
        memo.keep(text, question, answer)
        return answer

    return cast(_Function, once)
