"""One person's folders in a course, or the skeleton's."""

from collections.abc import Iterator
from functools import cached_property

from indexer.intake import limits
from indexer.intake.course.moved import Homes, home_of
from indexer.intake.course.names import gathers_assignments, may_name_an_assignment, names_work, plain_name
from indexer.intake.files.conventions import BUNDLE_ENDINGS
from indexer.intake.files.names import FileType, composed, ending_of, without_archive_ending, without_code_ending
from indexer.intake.history.logs import Checkout, clone_at
from indexer.intake.layouts import shapes
from indexer.intake.layouts.levels import peek
from indexer.intake.sources.tree import Folder, Node, is_archive, is_container, listed


class Clone:
    """It need not be a repository. Paths start from its `root`."""

    def __init__(self, root: Node, children: list[Node], wanted: tuple[FileType, ...]) -> None:
        self._wanted = wanted
        while not clone_at(root, 0) and len(children) == 1 and _only_wraps(root, children[0]):
            root, children = children[0], peek(children[0])
        self.root = root
        self.checkout: Checkout | None = clone_at(root, 0)
        self._children = {"": {composed(child.name): child for child in children}}

    @cached_property
    def candidates(self) -> dict[str, tuple[str, str]]:
        """By plain name, the name and the path of each folder or file that may be an assignment."""
        found: dict[str, tuple[str, str]] = {}
        for name, path in self._candidates_in(""):
            found.setdefault(plain_name(name), (name, path))
        return found

    def _candidates_in(self, folder: str) -> Iterator[tuple[str, str]]:
        for name, node in self.children(folder).items():
            path = f"{folder}/{name}" if folder else name
            if not may_name_an_assignment(name):
                continue
            if isinstance(node, Folder):
                if not folder and gathers_assignments(name) and self._has_only_folders(path):
                    yield from self._candidates_in(path)
                else:
                    yield name, path
            elif self._is_work(node) and (names_work(name) or not self.checkout):
                stem = without_code_ending(without_archive_ending(name))
                yield (stem if stem != name else name.rpartition(".")[0] or name), path

    def _has_only_folders(self, path: str) -> bool:
        children = list(self.children(path).values())
        return not (shapes.has_project_marks(children) or shapes.loose_code(children))

    def children(self, folder: str) -> dict[str, Node]:
        if folder not in self._children:
            node = self.node_at(folder)
            children = listed(node) if isinstance(node, Folder) else []
            self._children[folder] = {composed(child.name): child for child in children}
        return self._children[folder]

    def node_at(self, path: str) -> Node | None:
        folder, _, name = path.rpartition("/")
        return self.children(folder).get(name)

    def work_in(self, path: str, skipping: Homes | None = None) -> Iterator[str]:
        """The paths of the files that would be read there, apart from those in the homes."""
        start = [(path, node)] if (node := self.node_at(path)) else [] if path else self.children("").items()
        waiting = list(start)
        while waiting:
            place, node = waiting.pop()
            if skipping and place in skipping:
                continue
            if isinstance(node, Folder) and place.count("/") < limits.FOLDER_DEPTH:
                waiting += [(f"{place}/{composed(child.name)}", child) for child in listed(node)]
            elif self._is_work(node):
                yield place

    def has_work_in(self, path: str) -> bool:
        return any(self.work_in(path))

    def inner_paths(self, path: str) -> set[str]:
        return {inner for file in self.work_in(path) if (inner := file[len(path) + 1 :])}

    def outside(self, paths: list[str], homes: Homes) -> dict[str, int]:
        """Of these files, how many each top-level folder has that are in no home."""
        counts: dict[str, int] = {}
        for path in paths:
            if not home_of(path, homes):
                top = path.partition("/")[0]
                counts[top] = counts.get(top, 0) + 1
        return counts

    def _is_work(self, node: Node) -> bool:
        is_packed = node.type is FileType.ARCHIVE and ending_of(node.name) not in BUNDLE_ENDINGS
        return is_packed or node.type in self._wanted


def _only_wraps(outer: Node, only: Node) -> bool:
    """Someone's first assignment is alone in their folder too."""
    if not is_container(only) or names_work(only.name):
        return False
    inside = peek(only)
    if only.name == without_archive_ending(outer.name) or sum(names_work(child.name) for child in inside) > 1:
        return True
    return is_archive(outer) and not (shapes.loose_code(inside) or shapes.has_project_marks(inside))
