"""Turns a table of options into a function's keyword arguments."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple, ParamSpec, TypeVar, get_args

Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")


class Option(NamedTuple):
    default: object
    """An empty tuple marks one that takes several values."""
    help: str
    metavar: str | None = None
    flag: str = ""
    """On the command line, if that is not the keyword with dashes."""
    parsed_as: object = None
    """Its type on the command line, if that is narrower."""


def options_in(table: Any) -> dict[str, tuple[Any, Option]]:
    """The type and the declaration of each key of a `TypedDict`."""
    return {name: get_args(annotation) for name, annotation in table.__annotations__.items()}


def with_options(function: Callable[Arguments, Returned]) -> Callable[Arguments, Returned]:
    """For a function that ends in `**options: Unpack[Table]`, which is what a type checker reads.

    The function gets every option, given or not, and no other. `help()` shows each as a keyword with its meaning.
    """
    signature = inspect.signature(function)
    *explicit, rest = signature.parameters.values()
    options = options_in(*get_args(rest.annotation))
    defaults: dict[str, Any] = {name: option.default for name, (_, option) in options.items()}
    known = {*defaults, *(parameter.name for parameter in explicit)}

    @wraps(function)
    def call(*arguments: Any, **given: Any) -> Returned:
        if unknown := given.keys() - known:
            raise TypeError(f"{function.__qualname__}() got an unexpected keyword argument {min(unknown)!r}")
        return function(*arguments, **defaults | given)

    keywords = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=option.default, annotation=kind)
        for name, (kind, option) in options.items()
    ]
    meanings = "\n".join(f"{name}: {option.help}" for name, (_, option) in options.items())
    call.__dict__["__signature__"] = signature.replace(parameters=[*explicit, *keywords])
    call.__doc__ = f"{inspect.getdoc(function)}\n\n{meanings}"
    return call
