"""Layouts that the user spells out, such as `{year}/{assignment}/{person}`."""

import re
from collections import defaultdict

from indexer.errors import InputError
from indexer.intake.files.exclusion import EXCLUDED
from indexer.intake.files.names import FileType, composed, without_archive_ending
from indexer.intake.found import DOES_NOT_FIT
from indexer.intake.layouts import shapes
from indexer.intake.layouts.grouping import LAYOUTS, Grouper
from indexer.intake.layouts.identities import local_id
from indexer.intake.layouts.pattern_level import WILDCARD, Fields, PatternLevel
from indexer.intake.layouts.uploads import Upload, submissions_of
from indexer.intake.sources.tree import Folder, Leaf, Node, Refused, Unreadable, is_archive, is_container
from indexer.model import Person, Skipped

_FIELD = re.compile(r"(\{[A-Za-z]\w*\}|\*)")
_ALIASES = {"student": "person", "name": "person", "team": "person"}
_NOT_OF_THE_COLLECTION = ("person", "id", "attempt", "file")


class LayoutPattern:
    def __init__(self, text: str) -> None:
        self.text = text
        self._fields: list[str] = []
        levels = text.strip("/").split("/")
        self._levels = [self._parsed(level) for level in levels]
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

    def of_people(self) -> "LayoutPattern | None":
        """If it describes a course, as `{year}/{person}/{assignment}` does: the pattern that finds the clones."""
        outer, _, last = self.text.strip("/").rpartition("/")
        return LayoutPattern(outer) if last == "{assignment}" and self._has_people else None

    def _parsed(self, level: str) -> PatternLevel:
        pieces = _FIELD.split(composed(level))
        fields = [_ALIASES.get(name, name) for name in (piece.strip("{}") for piece in pieces[1::2])]
        for field in fields:
            if field in self._fields:
                raise InputError(f"--layout {self.text} has {{{field}}} twice. Use * for the repeat.")
            if field != WILDCARD:
                self._fields.append(field)
        return PatternLevel(pieces[::2], fields)

    def apply(self, grouper: Grouper, collection: str, source: Node) -> None:
        """Hands the submissions to `grouper`."""
        uploads: dict[str, list[Upload]] = defaultdict(list)

        def descend(node: Node, depth: int, values: Fields) -> None:
            if depth < len(self._levels):
                for child, more in self._fitting(grouper, node, depth).items():
                    try:
                        descend(child, depth + 1, values | more)
                    except Unreadable as error:
                        grouper.unreadable.append(Skipped(grouper.context.trail(child), str(error)))
                return
            name = "/".join([collection, *(values[f] for f in self._fields if f not in _NOT_OF_THE_COLLECTION)])
            if self._ends_in_a_class:
                grouper.group(name, node, "class" if self._has_people else "auto")
            else:
                uploads[name].append(_upload(name, node, values))

        descend(source, 0, {})
        for name, found in uploads.items():
            grouper.take(submissions_of(name, found))

    def _fitting(self, grouper: Grouper, folder: Node, depth: int) -> dict[Node, Fields]:
        """The children that fit their level. The others are listed, if they hold anyone's work."""
        level, context = self._levels[depth], grouper.context
        takes_files = depth + 1 == len(self._levels) and not self._ends_in_a_class
        children = _past_wrapper(folder, grouper.children(folder))

        def may_be_work(file: Node) -> bool:
            return file.type is not FileType.DATA or (isinstance(file, Leaf) and context.is_asked_for(file))

        candidates = [child for child in children if is_container(child) or (takes_files and may_be_work(child))]
        fitting, doubted = level.split([child for child in candidates if not child.name.startswith(".")])
        for child in children:
            if child not in fitting:
                is_work = child.type in (*context.wanted, FileType.DOCUMENT) or isinstance(child, Refused)
                if is_work or shapes.holds_code(child):
                    grouper.skip(child, f"{DOES_NOT_FIT} {self.text}")
            elif context.excludes(child):
                grouper.skip(child, EXCLUDED)
                del fitting[child]
            elif level.fields == ["attempt"] and not is_container(child) and not re.search(r"\d", child.name):
                fitting[child] = {"attempt": ""}  # Someone with one attempt has no folder for it.
        for child, people in doubted[:1]:
            grouper.other_readings.append(
                f"By that pattern, {context.trail(child)} may be from {' or '.join(people)}. In such names the "
                "longest is taken, so someone may be compared with their own files. To settle it, spell out more."
            )
        return fitting


def _past_wrapper(node: Node, children: list[Node]) -> list[Node]:
    """Packing `2026/` gives `2026.zip` with `2026/` inside, which is one level and not two."""
    only = children[0] if is_archive(node) and len(children) == 1 else None
    return only.children() if isinstance(only, Folder) and only.name == without_archive_ending(node.name) else children


def _upload(collection: str, node: Node, values: Fields) -> Upload:
    name = values.get("person") or values["id"]
    if "id" in values:
        owner = Person(f"id:{values['id']}", name)
    else:
        owner = Person(local_id(collection, name) if "attempt" in values else "", name)
    file = values.get("file", "") if node.type is not FileType.ARCHIVE else ""
    return Upload(node, name, values.get("id", ""), (owner,), file, values.get("attempt", ""))
