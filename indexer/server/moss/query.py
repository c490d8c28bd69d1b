"""A MOSS query, checked as `scan` would check it. The index takes no part."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from posixpath import basename, dirname

from indexer.catalog.traces import traces_in_path, traces_of_text
from indexer.errors import InputError
from indexer.intake import limits
from indexer.intake.files.decoding import decode
from indexer.intake.files.names import unused
from indexer.intake.found import Found, Loaded
from indexer.intake.sources.tree import Unreadable, check_size
from indexer.languages.interface import Language
from indexer.languages.registry import PROSE, language_called
from indexer.model import Content, File, Role, Skipped, Submission, no_progress
from indexer.pipeline.memory_corpus import MemoryCorpus
from indexer.pipeline.outcome import RunInfo, result_of
from indexer.pipeline.run import check_classes
from indexer.pipeline.scan import class_among
from indexer.pipeline.settings import Settings
from indexer.results import Result

_COLLECTION = "moss"
_TRACED_CHARACTERS = 200
"""Of a path, from its end."""
_OTHER_NAMES = {"a8086": "nasm", "plsql": "sql", "vb": "vb.net", "pascal": "delphi"}
SentFile = tuple[str, bytes]


def language_for(moss_name: str) -> Language | None:
    if moss_name in ("ascii", "spice"):  # No lexer reads circuits, so they are compared word by word.
        return PROSE
    return language_called(_OTHER_NAMES.get(moss_name, moss_name)) if moss_name.isalnum() else None


@dataclass
class MossQuery:
    language_name: str = ""
    by_directory: bool = False
    most_programs: int = 10
    """A passage that more programs have is ignored."""
    rows: int = 250
    comment: str = ""
    base_files: list[SentFile] = field(default_factory=list)
    files: list[SentFile] = field(default_factory=list)

    @property
    def options(self) -> str:
        return f"-l {self.language_name}{' -d' * self.by_directory} -m {self.most_programs} -n {self.rows}"

    def check(self) -> Result:
        language = language_for(self.language_name)
        assert language, "The client was told that it is known."
        if not self.files:
            raise InputError("No files were uploaded to compare.")
        corpus, settings = MemoryCorpus(), Settings(all_pairs=True)
        if self.base_files:
            corpus.starter = corpus.read([_found("base files", self.base_files, language, str)], no_progress)
        programs = [_found(name, files, language, basename) for name, files in self._programs().items()]
        submissions = corpus.read(programs, no_progress)
        checked = class_among(_COLLECTION, submissions, corpus, settings)
        findings = check_classes([checked], False, settings, corpus.contents)
        skipped = [item for starter in corpus.starter for item in starter.skipped]
        run = RunInfo("scan", {"moss": self.options}, submissions, lambda _: Role.CURRENT, skipped)
        return result_of(findings, run)

    def traces(self) -> set[str]:
        """By which `remove` knows whose work the result shows."""
        starter = {data for _, data in self.base_files}
        found = {trace for path, _ in self.files for trace in traces_in_path(path[-_TRACED_CHARACTERS:])}
        for data in {data for _, data in self.files} - starter:
            with suppress(Unreadable):
                found.update(traces_of_text(decode(data)))
        return found

    def _programs(self) -> dict[str, list[SentFile]]:
        programs: dict[str, list[SentFile]] = defaultdict(list)
        taken: dict[str, int] = {}
        for name, data in self.files:
            # A file outside any folder is a program of its own. Joining them all would compare none.
            is_part = self.by_directory and dirname(name)
            programs[f"{dirname(name)}/" if is_part else unused(name, taken).replace(" ", "_")].append((name, data))
        return programs


def _found(name: str, files: list[SentFile], language: Language, path_of: Callable[[str], str]) -> Found:
    return Found(_COLLECTION, name, "", partial(_loaded, name, files, language, path_of))


def _loaded(name: str, files: list[SentFile], language: Language, path_of: Callable[[str], str]) -> Loaded:
    contents: dict[str, Content] = {}
    skipped: list[Skipped] = []
    taken: dict[str, int] = {}
    for path, data in files:
        try:
            check_size(len(data), limits.TEXT_BYTES)
            contents[unused(path_of(path) or path, taken)] = Content.of(decode(data), language.name)
        except Unreadable as error:
            skipped.append(Skipped(path, str(error), name))
    listed = tuple(File(path, content.digest) for path, content in contents.items())
    return Loaded(Submission(_COLLECTION, name, listed, skipped=tuple(skipped)), tuple(contents.values()))
