"""Makes a command of a function whose parameters may be whole groups of options."""

from collections.abc import Callable
from dataclasses import is_dataclass
from functools import wraps
from inspect import Parameter, Signature, signature
from typing import Annotated, Any, is_typeddict

import typer

from indexer.api.keywords import Option, options_in
from indexer.cli.options import language_model
from indexer.retrieval.parameters import LanguageModel

_Reader = Callable[[dict[str, Any]], Any]
"""Takes every parsed value, by name, and returns one parameter's."""


def register(app: typer.Typer, function: Callable[..., None], *examples: str) -> None:
    """A parameter stands for a group if its type is a table of `indexer.api.options`, or a dataclass of options."""
    flat: list[Parameter] = []
    read = _group(function, list(signature(function).parameters.values()), flat)

    @wraps(function)
    def command(**values: Any) -> None:
        read(values)

    command.__dict__["__signature__"] = Signature(flat)
    command.__annotations__ = {parameter.name: parameter.annotation for parameter in flat}
    lines = [f"plagindex {function.__name__} {line}" for line in examples]
    app.command(epilog="\n\n".join(["Examples:", *lines]))(command)


def _group(build: Callable[..., Any], parameters: list[Parameter], flat: list[Parameter]) -> _Reader:
    readers = {parameter.name: _reader(parameter, flat) for parameter in parameters}
    return lambda values: build(**{name: read(values) for name, read in readers.items()})


def _reader(parameter: Parameter, flat: list[Parameter]) -> _Reader:
    """Adds what Typer has to parse for this parameter to `flat`."""
    kind, name, default = parameter.annotation, parameter.name, parameter.default
    if is_typeddict(kind):
        return _group(dict, [_parameter(key, *declared) for key, declared in options_in(kind).items()], flat)
    if isinstance(kind, type) and is_dataclass(kind):
        build: Callable[..., Any] = language_model if kind is LanguageModel else kind
        return _group(build, list(signature(build).parameters.values()), flat)
    flat.append(parameter.replace(kind=Parameter.KEYWORD_ONLY, default=None if default == () else default))
    return lambda values: default if values[name] in (None, []) else values[name]


def _parameter(name: str, kind: Any, option: Option) -> Parameter:
    kind = option.parsed_as or (list[str] | None if option.default == () else kind)
    if kind is not LanguageModel:
        kind = Annotated[kind, typer_option(name, option)]
    return Parameter(name, Parameter.KEYWORD_ONLY, default=option.default, annotation=kind)


def typer_option(name: str, option: Option) -> Any:
    flag = option.flag or f"--{name.replace('_', '-')}"
    return typer.Option(
        flag, metavar=option.metavar, help=option.help, show_default=bool(option.default), case_sensitive=False
    )
