"""Finds an assignment's folder that was moved or renamed, by the paths of its files alone."""

from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable, Mapping

from indexer.intake.course.names import plain_name

_ENOUGH_FILES = 3
_NEARLY_ALL = 0.75

Homes = dict[str, str]
"""From the path of a folder or file in a clone to its assignment."""


def home_of(path: str, homes: Container[str]) -> str:
    """The path itself or the folder around it, or else empty."""
    while path and path not in homes:
        path = path.rpartition("/")[0]
    return path


class UsualFiles:
    def __init__(self, by_assignment: Mapping[str, set[str]]) -> None:
        """The paths that starter code and classmates have inside each assignment's folder."""
        self._usual = by_assignment
        self._named = {plain_name(assignment): assignment for assignment in by_assignment}
        self._having: dict[str, list[str]] = defaultdict(list)
        for assignment, paths in by_assignment.items():
            for path in paths:
                self._having[path].append(assignment)
        self._telling = {name: [p for p in paths if len(self._having[p]) == 1] for name, paths in by_assignment.items()}

    def homes(self, paths: Iterable[str], known: Homes) -> Homes:
        """More homes, for the files that are in none of the `known`."""
        homes = dict(known)
        strays = sorted(path for path in paths if not home_of(path, homes))
        for find in (self._by_name, self._by_files, self._by_part_of_name):
            homes |= find(strays, homes)
            strays = [path for path in strays if not home_of(path, homes)]
        return {path: assignment for path, assignment in homes.items() if path not in known}

    def mixed_up(self, homes: Homes, exists: Callable[[str], object]) -> Homes:
        """The homes that have one assignment's name and another's files, where that other has no better home."""
        found: Homes = {}
        for home, assignment in homes.items():
            own = self._telling[assignment]
            if own and not any(exists(f"{home}/{path}") for path in own):
                counts = {name: sum(bool(exists(f"{home}/{p}")) for p in its) for name, its in self._telling.items()}
                best = max(counts, key=counts.__getitem__)
                if 2 * counts[best] > len(self._telling[best]):
                    found[home] = best
        settled = {assignment for home, assignment in homes.items() if home not in found}
        return {home: assignment for home, assignment in found.items() if assignment not in settled}

    def _by_name(self, strays: list[str], homes: Homes) -> Homes:
        found: Homes = {}
        for folder in _folders(strays):
            if (assignment := self._named.get(_plain_end(folder))) and _is_free(folder, homes | found):
                found[folder] = assignment
        return found

    def _by_files(self, strays: list[str], homes: Homes) -> Homes:
        matched: dict[tuple[str, str], list[str]] = defaultdict(list)
        for path in strays:
            parts = path.split("/")
            for start in range(len(parts)):
                for assignment in self._having.get(inner := "/".join(parts[start:]), ()):
                    matched["/".join(parts[:start]), assignment].append(inner)
        found: Homes = {}
        for (folder, assignment), files in sorted(matched.items(), key=lambda each: (-len(each[1]), each[0])):
            telling = sum(len(self._having[file]) == 1 for file in files)
            share = len(files) / len(self._usual[assignment])
            if assignment in homes.values():  # A second copy. Lecture notes have some of those names too.
                is_home = telling > 1 and share >= _NEARLY_ALL
            else:
                is_home = telling >= _ENOUGH_FILES or (telling > 0 and share >= 0.5)
            if is_home:
                for place in [folder] if _is_free(folder, homes | found) else _beside(folder, files, strays):
                    if _is_free(place, homes | found):
                        found[place] = assignment
        return found

    def _by_part_of_name(self, strays: list[str], homes: Homes) -> Homes:
        """`hw1-final` or `my_hw1`, for someone who has no `hw1`."""
        lacking = {plain: assignment for plain, assignment in self._named.items() if assignment not in homes.values()}
        found: Homes = {}
        for folder in _folders(strays):
            meant = [plain for plain in lacking if f" {plain} " in f" {_plain_end(folder)} "]
            if meant and _is_free(folder, homes | found):
                found[folder] = lacking[max(meant, key=len)]
        return found


def common_paths(each_one: list[set[str]]) -> set[str]:
    """Those that most have."""
    counts = Counter(path for paths in each_one for path in paths)
    return {path for path, count in counts.items() if 2 * count > len(each_one)}


def _folders(paths: list[str]) -> list[str]:
    """Outer ones first."""
    return sorted({path[:end] for path in paths for end, character in enumerate(path) if character == "/"})


def _plain_end(folder: str) -> str:
    return plain_name(folder.rpartition("/")[2])


def _is_free(path: str, homes: Homes) -> bool:
    return bool(path) and not home_of(path, homes) and not any(home.startswith(f"{path}/") for home in homes)


def _beside(folder: str, matched: list[str], strays: list[str]) -> list[str]:
    """Where an assignment was emptied into a folder with other things in it: its own parts, and the loose files."""
    start = f"{folder}/" if folder else ""
    loose = [path for path in strays if path.startswith(start) and "/" not in path[len(start) :]]
    has_loose = any("/" not in path for path in matched)
    return sorted({start + path.partition("/")[0] for path in matched}.union(loose if has_loose else ()))
