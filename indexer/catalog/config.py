"""Reads `plagindex.toml`: a course's index, sources, roles, templates, options and roster."""

import os
import re
import unicodedata
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime, time
from pathlib import Path
from typing import TYPE_CHECKING, Any

from indexer.errors import InputError
from indexer.frozen import frozen
from indexer.model import Role
from indexer.store.location import is_url

if TYPE_CHECKING:
    from indexer.catalog.roster import Roster

FILE_NAME = "plagindex.toml"

_OPTIONS = {
    "class_list": str,
    "layout": str,
    "exclude": list,
    "include": list,
    "language": list,
    "prose": bool,
    "history": bool,
}
_LISTS = ("exclude", "include", "language")
_COURSE = {"index": str, "prune": bool, "collection": list, "people": dict, "partners": dict, **_OPTIONS}
_COLLECTION = {"name": str, "role": str, "sources": list, "templates": list, "deadline": object, **_OPTIONS}
_TYPE_NAMES = {str: "text in quotes", list: "a list", bool: "true or false", dict: "a table"}


@frozen(slots=True)
class Request:
    """A source as the user names it. What is None stays as it was remembered."""

    path: str
    collection: str | None = None
    role: Role | None = None
    layout: str | None = None
    exclude: tuple[str, ...] | None = None
    prose: bool | None = None
    include: tuple[str, ...] | None = None
    language: tuple[str, ...] | None = None
    history: bool | None = None
    templates: tuple[str, ...] = ()
    """Its starter code. Each becomes a source of its own."""
    deadlines: tuple[tuple[str, str], ...] | None = None


@frozen(slots=True)
class Config:
    path: Path
    index: str | None
    prune: bool
    requests: list[Request]
    roster: "Roster"
    class_lists: dict[str, list[str]]
    """By the path of each, the sources that it describes."""


def load_config(path: str | Path | None = None) -> Config | None:
    """The named file, or else `plagindex.toml` in the working directory, or else None.

    Relative paths in it start from its folder. Raises `InputError` for a file that is wrong.
    """
    if path is None and not os.path.isfile(FILE_NAME):
        return None
    config = read_config(Path(path or FILE_NAME))
    # The working directory may be a student's, and a server would be sent code and credentials.
    if path is None and is_url(config.index):
        raise InputError(f"{config.path} names a server as its index. If you trust it, give --config {FILE_NAME}.")
    return config


def read_config(path: Path) -> Config:
    import tomllib

    path = Path(os.path.abspath(path.expanduser()))
    try:
        return _config(path, tomllib.loads(_with_plain_spaces(path.read_text(encoding="utf-8-sig"))))
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8, which TOML requires. Save it as UTF-8.") from error
    except ValueError as error:
        hint = " Write a path with backslashes in single quotes." if "hex" in str(error) or "\\" in str(error) else ""
        raise InputError(f"{path} has a mistake: {error}.{hint} docs/index.md shows the format.") from error


def _with_plain_spaces(text: str) -> str:
    """Settings that were copied from a web page have no-break spaces. Those within quotes are meant."""
    return re.sub(r"""("(?:\\.|[^"\\\n])*"|'[^'\n]*'|#.*)|\xa0""", lambda found: found[1] or " ", text)


def _config(path: Path, course: dict[str, Any]) -> Config:
    from indexer.catalog.roster import Roster

    _check(course, _COURSE, "at the top")
    requests = []
    class_lists: dict[str, list[str]] = {}
    for number, collection in enumerate(course.get("collection", []), 1):
        _check(collection, _COLLECTION, f"in [[collection]] number {number}")
        settings = {key: course[key] for key in _OPTIONS if key in course} | collection
        requests += (own := _requests(path.parent, settings))
        # This term's list says nothing of other terms.
        if settings.get("class_list") and ("class_list" in collection or own[0].role in (None, Role.CURRENT)):
            described = class_lists.setdefault(str(path.parent / os.path.expanduser(settings["class_list"])), [])
            described += [request.path for request in own if request.role is not Role.TEMPLATE]
    index = course.get("index")
    if index and not is_url(index):
        index = str(path.parent / os.path.expanduser(index))
    people = {
        _composed(alias): _names(entries, f"{alias} in [people]") for alias, entries in course.get("people", {}).items()
    }
    partners = {name: _teams(name, teams) for name, teams in course.get("partners", {}).items()}
    return Config(path, index, course.get("prune", False), requests, Roster(str(path), people, partners), class_lists)


def _requests(folder: Path, settings: dict[str, Any]) -> list[Request]:
    from indexer.intake.sources.mirrors import is_remote

    name, role = settings.get("name"), unicodedata.normalize("NFKC", settings.get("role", "")).strip(" .").lower()
    if role not in ("", Role.CURRENT, Role.ARCHIVE, Role.REFERENCE):
        raise ValueError(f"the role {role!r} is not current, archive or reference")
    sources, templates = (_texts(settings.get(key, []), key) for key in ("sources", "templates"))
    if not sources or (templates and not name):
        raise ValueError("a [[collection]] needs `sources`, and a `name` if it has templates")
    exclude, include, language = (tuple(_texts(settings.get(key, []), key)) for key in _LISTS)
    prose, history = settings.get("prose", False), settings.get("history", False)

    def request(source: str, role: str, layout: str) -> Request:
        place = source if is_remote(source) else str(folder / os.path.expanduser(source))
        return Request(place, name, Role(role) if role else None, layout, exclude, prose, include, language, history)

    classes = [request(source, role, settings.get("layout", "")) for source in sources]
    deadlines = _deadlines(settings.get("deadline", {}))
    classes = [replace(each, deadlines=deadlines) for each in classes]
    return classes + [request(template, Role.TEMPLATE, "") for template in templates]


def _deadlines(given: object) -> tuple[tuple[str, str], ...]:
    """One for the collection, or a table of them by assignment."""
    by_assignment = given if isinstance(given, dict) else {"": given}
    return tuple((_composed(name), _instant(value)) for name, value in sorted(by_assignment.items()))


def _instant(value: object) -> str:
    """A day lasts to its end. Without an offset, it is this machine's time."""
    if isinstance(value, str):
        for form in (date, datetime):
            with suppress(ValueError):
                return _instant(form.fromisoformat(value.strip()))
    if not isinstance(value, date):
        raise ValueError(f"the deadline {value} is not a time such as 2026-03-01T23:59:00+01:00, or a day")
    moment = value if isinstance(value, datetime) else datetime.combine(value, time(23, 59, 59))
    return (moment if moment.tzinfo else moment.astimezone()).isoformat()


def _check(table: object, types: dict[str, type], where: str) -> None:
    if not isinstance(table, dict):
        raise ValueError("each collection must be a [[collection]] table")
    for key, value in table.items():
        if key not in types:
            raise ValueError(f"`{key}` {where} is none of {', '.join(types)}")
        if not isinstance(value, types[key]):
            wanted = "written as [[collection]]" if key == "collection" else _TYPE_NAMES[types[key]]
            raise ValueError(f"`{key}` {where} must be {wanted}")


def _teams(collection: str, teams: object) -> list[list[str]]:
    if not isinstance(teams, list) or not all(isinstance(team, list) for team in teams):
        raise ValueError(f'{collection} in [partners] must be a list of teams, like [["ann", "bo"]]')
    return [_names(team, f"a team of {collection}") for team in teams]


def _names(values: object, name: str) -> list[str]:
    return list(map(_composed, _texts(values, name)))


def _composed(name: str) -> str:
    """As intake spells names, whichever way an accent was typed."""
    return unicodedata.normalize("NFC", name)


def _texts(values: object, name: str) -> list[str]:
    if not isinstance(values, list) or not all(isinstance(value, str) and value.strip() for value in values):
        raise ValueError(f"{name} must be a list of texts in quotes")
    return [value.strip() for value in values]
