"""Each option of the verbs, declared once. The API's keywords and the command line's options both come from here."""

import os
from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path
from typing import Annotated, TypedDict

from indexer.api.keywords import Option
from indexer.model import Role
from indexer.retrieval.parameters import LanguageModel

Paths = str | Path | Iterable[str | Path]
Names = str | Iterable[str]


def listed(values: Paths) -> list[str]:
    """One value or several, each once."""
    several = [values] if isinstance(values, str | Path) else values
    return list(dict.fromkeys(os.fspath(value) for value in several))


class Method(StrEnum):
    EVIDENCE = "evidence"
    LM = "lm"


_LAYOUT = Option(
    None,
    "How files group into submissions: a layout's name, or a pattern like {year}/{assignment}/{person}.",
    "NAME|PATTERN",
)
_EXCLUDE = Option((), "Leave out files, gitignore-style. Repeatable.", "PATTERN")
_INCLUDE = Option((), "Read files that would be left out, gitignore-style. Repeatable.", "PATTERN")
_LANGUAGE = Option((), "Read only this language; with a pattern, read those files as it. Repeatable.", "NAME[=PATTERN]")
_HISTORY = Option(False, "Also search earlier commits and other branches.")
_PROSE = Option(False, "Also take .txt, .md, .pdf and .docx files.")
_TEMPLATE = Option((), "Starter code, which is not evidence. Repeatable.", "PATH")
_CLASS_LIST = Option((), "A CSV file with names, sections, teams and times. Repeatable.", "FILE.csv")
DRY_RUN = Option(False, "Show who and what was found, and stop.")


class FileOptions(TypedDict, total=False):
    exclude: Annotated[Names, _EXCLUDE]
    include: Annotated[Names, _INCLUDE]
    language: Annotated[Names, _LANGUAGE]
    prose: Annotated[bool, _PROSE]


class ClassOptions(FileOptions, total=False):
    template: Annotated[Paths, _TEMPLATE]
    archive: Annotated[Paths, Option((), "Earlier terms or known solutions. Repeatable.", "PATH")]
    layout: Annotated[str | None, _LAYOUT]
    history: Annotated[bool, _HISTORY]
    class_list: Annotated[Paths, _CLASS_LIST]


class SearchOptions(TypedDict, total=False):
    all_pairs: Annotated[
        bool, Option(False, "List every pair that was scored, not only the flagged ones.", flag="--all")
    ]
    method: Annotated[
        str, Option("evidence", "lm is the published retrieval method alone: less accurate.", parsed_as=Method)
    ]
    model: Annotated[LanguageModel | None, Option(None, "The settings of the method lm.", parsed_as=LanguageModel)]


class SectionOptions(TypedDict, total=False):
    section: Annotated[Names, Option((), "Only pairs with a side in this section. Repeatable.", "NAME")]


class KeyOptions(TypedDict, total=False):
    key: Annotated[
        str | Path | None,
        Option(None, "The key of the anonymous output that the names or ids come from.", "FILE", parsed_as=Path | None),
    ]


class ScanOptions(ClassOptions, SearchOptions, SectionOptions, total=False):
    pass


class LookupOptions(FileOptions, SearchOptions, total=False):
    pass


class CompareOptions(ClassOptions, KeyOptions, total=False):
    classmates: Annotated[
        Paths, Option((), "The class that you scanned. It is read again, and no index is used.", "PATH", flag="--class")
    ]


class CheckOptions(SearchOptions, SectionOptions, total=False):
    new: Annotated[bool, Option(False, "Only cases not reported before, which then count as reported.")]
    prose: Annotated[bool, Option(False, "Stop if no prose is indexed. Indexed prose is always checked.")]


class SourceOptions(TypedDict, total=False):
    """None keeps what a known source has."""

    collection: Annotated[str | None, Option(None, "Like cs101/2026/hw3. Default: the source's name.", "NAME")]
    role: Annotated[
        Role | str | None,
        Option(
            None,
            "current is checked, and is the default. archive and reference are only matched against. "
            "template adds PATH as starter code.",
            "ROLE",
            parsed_as=Role | None,
        ),
    ]
    layout: Annotated[str | None, _LAYOUT]
    exclude: Annotated[Names | None, _EXCLUDE._replace(default=None, parsed_as=list[str] | None)]
    include: Annotated[Names | None, _INCLUDE._replace(default=None, parsed_as=list[str] | None)]
    language: Annotated[Names | None, _LANGUAGE._replace(default=None, parsed_as=list[str] | None)]
    history: Annotated[bool | None, _HISTORY._replace(default=None, flag="--history/--no-history")]
    prose: Annotated[bool | None, _PROSE._replace(default=None, flag="--prose/--no-prose")]
    template: Annotated[Paths, _TEMPLATE]
    class_list: Annotated[Paths, _CLASS_LIST]
    dry_run: Annotated[bool, DRY_RUN]


class ReindexOptions(TypedDict, total=False):
    rebuild: Annotated[bool, Option(False, "Also derive the search index afresh.")]
    prune: Annotated[bool, Option(False, "Drop submissions that have left their source.")]


class ImportOptions(KeyOptions, total=False):
    reviewer: Annotated[
        str | None, Option(None, "Who decides. Default: the name in an imported file, or else your login.", "NAME")
    ]


class ReviewOptions(ImportOptions, total=False):
    settle: Annotated[bool, Option(False, "Also take the place of other reviewers' verdicts on the case.")]


class RosterOptions(TypedDict, total=False):
    forget: Annotated[bool, Option(False, "Drop what this file declared.")]
    collection: Annotated[
        Names, Option((), "What a class list describes; * is allowed. Repeatable. Default: the current ones.", "NAME")
    ]


class RemoveOptions(KeyOptions, total=False):
    people: Annotated[Names, Option((), "Erase all work of this platform id or roster alias.", "ID", flag="--person")]
    collections: Annotated[
        Names, Option((), "Erase this whole collection, with its templates.", "NAME", flag="--collection")
    ]
    dry_run: Annotated[bool, Option(False, "Show what would be erased, and stop.")]
    readmit: Annotated[bool, Option(False, "Let reindex bring back what was removed.")]
