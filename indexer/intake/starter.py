"""Reads starter code. What it takes to read a history or a course's skeleton is imported only for those."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from indexer.intake.discover import one_submission
from indexer.intake.found import Found, IntakeOptions, Loaded


def template_at(path: str, options: IntakeOptions, collection: str, mirrors: Path | None = None) -> Found:
    """All of it. With `history`, a repository's earlier commits are starter code too."""
    if not options.history:
        return _never_emptied(partial(one_submission, path, collection=collection), options)
    from indexer.intake.skeletons import whole_with_versions

    return _never_emptied(whole_with_versions(path, options, collection, mirrors), options)


def skeleton_for(
    path: str,
    options: IntakeOptions,
    courses: Mapping[str, Sequence[str]],
    handed_out: Collection[str],
    mirrors: Path | None = None,
) -> list[Found]:
    """For each assignment of these courses, its own folder in all its versions, and the libraries."""
    from indexer.intake.skeletons import by_assignment

    return [_never_emptied(find, options) for find in by_assignment(path, options, courses, handed_out, mirrors)]


def _never_emptied(find: Callable[[IntakeOptions], Found], options: IntakeOptions) -> Found:
    """Patterns that pick a part of each student's work may match nothing in a template, which is laid out otherwise."""
    template = find(options)
    if not options.exclude:
        return template

    def load() -> Loaded:
        loaded = template.load()
        return loaded if loaded.contents else find(replace(options, exclude=())).load()

    return replace(template, load=load)
