"""A dataclass that is quick to define.

`dataclass(frozen=True)` compiles six methods for each class, which came to a fifth of a small scan. Here only
`__init__` is compiled, and it is the type checker that keeps the fields from being changed. The classes that users'
programs get, as in `results.py`, are `enforced`: they refuse a change when it is made.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform, overload

Class = TypeVar("Class", bound=type)


@overload
def frozen(cls: Class, /) -> Class: ...
@overload
def frozen(
    *, eq: bool = True, enforced: bool = False, slots: bool = False, kw_only: bool = False
) -> Callable[[Class], Class]: ...
@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(cls: Any = None, /, *, eq: bool = True, enforced: bool = False, **options: bool) -> Any:
    def define(cls: Any) -> Any:
        cls.__doc__ = cls.__doc__ or cls.__name__  # Otherwise one is made of its signature.
        cls = dataclass(cls, eq=False, repr=False, frozen=enforced, **options)
        cls.__repr__ = _shown
        if eq:
            compared = attrgetter("__class__", *(each.name for each in fields(cls) if each.compare))
            cls.__eq__ = lambda self, other: (
                compared(self) == compared(other) if type(other) is type(self) else NotImplemented
            )
            cls.__hash__ = lambda self: hash(compared(self))
        return cls

    return define(cls) if cls else define


def _shown(value: Any) -> str:
    shown = (f"{each.name}={getattr(value, each.name)!r}" for each in fields(value) if each.repr)
    return f"{type(value).__qualname__}({', '.join(shown)})"
