"""Gitignore-style patterns."""

from collections.abc import Iterable

from indexer.errors import InputError

EXCLUDED = "left out by --exclude"


class Exclusion:
    def __init__(self, patterns: tuple[str, ...]) -> None:
        self._spec = None
        if patterns:
            from pathspec import GitIgnoreSpec

            try:
                self._spec = GitIgnoreSpec.from_lines(patterns)
            except ValueError as error:
                raise InputError(f"--exclude takes gitignore-style patterns: {error}") from error

    def __bool__(self) -> bool:
        return self._spec is not None

    def covers(self, spellings: Iterable[str]) -> bool:
        """Given one file's paths from several roots, the last pattern that matches any of them decides."""
        if self._spec is None:
            return False
        results = map(self._spec.check_file, spellings)
        return max(((r.index, bool(r.include)) for r in results if r.index is not None), default=(0, False))[1]
