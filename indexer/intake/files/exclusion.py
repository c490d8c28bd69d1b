"""Gitignore-style patterns, and what `--exclude` and `--include` say about a file."""

import re
from collections.abc import Iterable, Sequence

from indexer.errors import InputError

EXCLUDED = "left out by --exclude"
_EVERYTHING, _BY_ENDING, _BY_NAME = range(3)


class PathPatterns:
    def __init__(self, option: str, patterns: Sequence[str]) -> None:
        self._spec = None
        if patterns:
            from pathspec import GitIgnoreSpec

            try:
                self._spec = GitIgnoreSpec.from_lines(patterns)
            except ValueError as error:
                raise InputError(f"{option} takes gitignore-style patterns: {error}") from error

    def __bool__(self) -> bool:
        return self._spec is not None

    def covering(self, spellings: Iterable[str]) -> str:
        """Given one file's paths from several roots, the last pattern that matches any of them decides."""
        if self._spec is None:
            return ""
        results = map(self._spec.check_file, spellings)
        last, covers = max(((r.index, bool(r.include)) for r in results if r.index is not None), default=(0, False))
        return str(self._spec.patterns[last].pattern) if covers else ""


class Exclusion:
    def __init__(self, exclude: Sequence[str], include: Sequence[str] = ()) -> None:
        self._excluded, self.included = PathPatterns("--exclude", exclude), PathPatterns("--include", include)

    def __bool__(self) -> bool:
        return bool(self._excluded)

    def covers(self, spellings: Sequence[str], is_archive: bool = False) -> bool:
        """Where `--include` matches too, the narrower pattern decides: a name, then an ending, then `*`."""
        if not (excluding := self._excluded.covering(spellings)):
            return False
        if self.included and (is_archive or spellings[0].endswith("/")):
            return _narrowness(excluding) > _EVERYTHING
        including = self.included.covering(spellings)
        return not including or _narrowness(including) < _narrowness(excluding)


def _narrowness(pattern: str) -> int:
    if not pattern.strip("*/"):
        return _EVERYTHING
    return _BY_ENDING if re.fullmatch(r"(\*\*/)?\*\.[^/]*", pattern) else _BY_NAME
