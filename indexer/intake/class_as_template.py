"""Knows a template that holds the class itself. With it, no work would be anyone's own."""

import os
from collections.abc import Collection, Iterable
from pathlib import Path

from indexer.errors import InputError
from indexer.model import Submission


def refuse_class_as_template(template: str, class_paths: Collection[str], exclude: Collection[str]) -> None:
    """Patterns to `exclude` may cut the template down to the starter code."""
    if exclude or not class_paths or not all(map(os.path.exists, (template, *class_paths))):
        return
    if all(Path(path).resolve().is_relative_to(Path(template).resolve()) for path in class_paths):
        raise InputError(f"{holds_the_class(template)} Give only the starter code as the template.")


def is_most_of_class(template: Submission, submissions: Iterable[Submission]) -> bool:
    """For an upload, which has no path. Starter code that many hand in untouched is only one program."""
    starter = {file.digest for file in template.files}
    programs = {frozenset(file.digest for file in one.files) for one in submissions if one.files}
    held = [program for program in programs if program <= starter]
    largest = [program for program in held if not any(program < other for other in held)]
    return len(largest) > 1 and 2 * len(held) > len(programs)


def holds_the_class(template: str) -> str:
    return f"The template {template} holds the class itself, so all its work would count as starter code."
