"""What the word that is being typed may become. With no candidates, the shell completes a path."""

import glob
import os
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from indexer.cli.completion.known import Known
from indexer.errors import PlagindexError
from indexer.model import Role, Verdict
from indexer.report.escaping import for_one_line

_Given = dict[str, list[str]]
"""By the name of an option, its values so far. Arguments go by the empty name."""


def candidates(root: Any, before: list[str], word: str) -> list[str]:
    command, given, waiting = _parsed(root, before)
    start = ""
    if not waiting and word.startswith("-"):
        flag, equals, value = word.partition("=")
        if not equals:
            return sorted(flag for flag in (*_options(command), "--help") if flag.startswith(word))
        start, word, waiting = f"{flag}=", value, _options(command).get(flag)
    found: Iterable[str] = ()
    with suppress(PlagindexError, OSError):
        known = Known(given)
        found = _values(command, waiting, known) if waiting else _arguments(command, given[""], word, known)
    return sorted({start + shown for shown in map(for_one_line, found) if shown.startswith(word)})


def _options(command: Any) -> dict[str, Any]:
    options = (each for each in command.params if each.param_type_name == "option")
    return {flag: option for option in options for flag in (*option.opts, *option.secondary_opts)}


def _parsed(command: Any, words: list[str]) -> tuple[Any, _Given, Any]:
    """The command, what it was given, and the option that still lacks its value."""
    given: _Given = defaultdict(list)
    waiting = None
    for word in words:
        flag, equals, value = word.partition("=")
        if waiting:
            given[waiting.name].append(word)
            waiting = None
        elif option := _options(command).get(flag):
            given[option.name] += [value] * bool(equals)
            waiting = None if equals or option.is_flag else option
        elif word in getattr(command, "commands", ()):
            command, given[""] = command.commands[word], []
        else:
            given[""].append(word)
    return command, given, waiting


def _choices(parameter: Any) -> list[str]:
    return [str(getattr(choice, "value", choice)) for choice in getattr(parameter.type, "choices", ())]


def _values(command: Any, option: Any, known: Known) -> Iterable[str]:
    match option.name:
        case "collection" | "collections":
            return known.collections()
        case "case":
            return known.cases()
        case "people":
            return known.ids()
        case "section":
            return known.sections(command.name)
        case "role" if command.name == "index":
            return list(Role)
    return _choices(option)


def _arguments(command: Any, earlier: list[str], word: str, known: Known) -> Iterable[str]:
    if hasattr(command, "commands"):
        return list(command.commands)
    match command.name, len(earlier):
        case ("compare", 0 | 1) if "classmates" in (each.name for each in command.params):
            paths = [path + "/" * os.path.isdir(path) for path in glob.glob(f"{glob.escape(word)}*")]
            named = [each for each in (*known.names(), *([] if earlier else known.cases())) if each.startswith(word)]
            return named and [*named, *paths]
        case "review", 0:
            return [*known.cases(), *(known.names() if word else ())]
        case "review", 1:
            return [*Verdict, *(known.names() if word else ())]
        case "review", 2:
            return list(Verdict)
        case "person", 0:
            return [*known.people(), *([*known.names(), *known.ids()] if word else ())]
        case "remove", _:
            return known.names()
        case "forget", 0:
            return known.sources()
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    return _choices(arguments[len(earlier)]) if len(earlier) < len(arguments) else ()
