"""Layouts that the user spells out, such as `{year}/{assignment}/{person}`."""

import re
from collections import defaultdict

from indexer.errors import InputError
from indexer.intake.files.exclusion import EXCLUDED
from indexer.intake.files.names import FileType, composed, without_archive_suffix
from indexer.intake.layouts import shapes
from indexer.intake.layouts.grouping import LAYOUTS, Grouper
from indexer.intake.layouts.platforms import Upload, entries_of, local_id
from indexer.intake.sources.tree import Folder, Node, Refused, Unreadable, is_archive, is_container
from indexer.model import Person, Skipped

_FIELD = re.compile(r"(\{[A-Za-z]\w*\}|\*)")
_ALIASES = {"student": "person", "name": "person", "team": "person"}
_NOT_OF_THE_COLLECTION = ("person", "id", "attempt", "file")


class Pattern:
    def __init__(self, text: str) -> None:
        self.text = text
        self._fields: list[str] = []
        levels = text.strip("/").split("/")
        self._levels = [self._compiled(level) for level in levels]
        self._has_people = "person" in self._fields or "id" in self._fields
        if not self._fields or "**" in text or re.search("[{}]", _FIELD.sub("", text)):
            raise InputError(
                f"--layout {text} is neither a layout ({', '.join(LAYOUTS)}) nor a pattern. "
                "A pattern has one part per folder level, such as {year}/{assignment}/{person}."
            )
        # Where the last level is just the person, it may as well be a platform's export.
        self._ends_in_a_class = not self._has_people or (
            levels[-1] == "{person}" and {"id", "attempt"}.isdisjoint(self._fields)
        )
        if self._has_people and self._ends_in_a_class:
            self._levels.pop()

    def _compiled(self, level: str) -> re.Pattern[str]:
        expression = ""
        for number, piece in enumerate(_FIELD.split(composed(level))):
            field = _ALIASES.get(piece[1:-1], piece[1:-1])
            if number % 2 == 0:
                expression += re.escape(piece)
            elif piece == "*":
                expression += ".*?"
            elif field in self._fields:
                raise InputError(f"--layout {self.text} has {{{field}}} twice. Use * for the repeat.")
            else:
                self._fields.append(field)
                expression += f"(?P<{field}>.+?)"
        return re.compile(expression, re.DOTALL)

    def apply(self, grouper: Grouper, collection: str, source: Node) -> None:
        """Hands the submissions to `grouper`."""
        uploads: dict[str, list[Upload]] = defaultdict(list)

        def descend(node: Node, level: int, values: dict[str, str]) -> None:
            if level < len(self._levels):
                for child in _past_wrapper(node, grouper.children(node)):
                    try:
                        visit(child, level, values)
                    except Unreadable as error:
                        grouper.unreadable.append(Skipped(grouper.context.trail(child), str(error)))
                return
            name = "/".join([collection, *(values[f] for f in self._fields if f not in _NOT_OF_THE_COLLECTION)])
            if self._ends_in_a_class:
                grouper.group(name, node, "class" if self._has_people else "auto")
            else:
                uploads[name].append(_upload(name, node, values))

        def visit(child: Node, level: int, values: dict[str, str]) -> None:
            is_last = level + 1 == len(self._levels) and not self._ends_in_a_class
            is_file = child.kind in grouper.context.wanted or isinstance(child, Refused)
            match = self._match(level, child) if is_container(child) or (is_last and is_file) else None
            if match is None or child.name.startswith("."):
                if is_file or shapes.holds_java(child):
                    grouper.skip(child, f"does not fit --layout {self.text}")
            elif grouper.context.excludes(child):
                grouper.skip(child, EXCLUDED)
            else:
                descend(child, level + 1, values | match.groupdict())

        descend(source, 0, {})
        for name, found in uploads.items():
            grouper.take(entries_of(name, found))

    def _match(self, level: int, node: Node) -> re.Match[str] | None:
        name = composed(node.name)
        stem = without_archive_suffix(name) if is_archive(node) else name
        if node.kind is FileType.JAVA and "file" not in self._levels[level].groupindex:
            stem = name.removesuffix(".java")
        return self._levels[level].fullmatch(stem) or self._levels[level].fullmatch(name)


def _past_wrapper(node: Node, children: list[Node]) -> list[Node]:
    """Packing `2026/` gives `2026.zip` with `2026/` inside, which is one level and not two."""
    only = children[0] if is_archive(node) and len(children) == 1 else None
    return only.children() if isinstance(only, Folder) and only.name == without_archive_suffix(node.name) else children


def _upload(collection: str, node: Node, values: dict[str, str]) -> Upload:
    name = values.get("person") or values["id"]
    if "id" in values:
        owner = Person(f"id:{values['id']}", name)
    else:
        owner = Person(local_id(collection, name) if "attempt" in values else "", name)
    file = values.get("file", "") if node.kind is not FileType.ARCHIVE else ""
    return Upload(node, name, values.get("id", ""), (owner,), file, values.get("attempt", ""))
