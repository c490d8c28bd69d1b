"""Code that no student wrote, or that only builds what they wrote, known by its text wherever it lies."""

import re
from collections.abc import Mapping
from functools import cached_property

from indexer.intake.files.conventions import OUTPUT_FOLDERS, conventions_of, why_left_out
from indexer.languages import lexed, web_files
from indexer.languages.registry import CODE, language_named
from indexer.memo import remembered
from indexer.model import Content

_LONGEST_BUILD_SCRIPT = 6_000
_DECISION = r"(?m)(?:^|[{};])[ \t]*+(?:else )?(?:for|while|loop|if|elif|switch|match|when|return)\b"
_MOST_DECISIONS = 4
_BUILD_SCRIPT = "a build script"
_BUILD_TOOLS = r"c?make|mvnw?|gradlew?|ant|gcc|g\+\+|cc|clang|np[mx]|yarn|node|dotnet|cargo|ghc|pip|docker"
_GRADERS_NAME = r"(?i)grad(e|ing)|test|check|run|driver|build|compile|judge|submit"
_STARTS_PROGRAMS = r"\b(subprocess|child_process|os\.system|[Pp]open)\b"

FilePath = tuple[str, ...]

_is_minified = remembered(web_files.is_minified)
_is_bundle = remembered(web_files.is_bundle)
_is_a_library = remembered(web_files.is_a_library)


def _only_settings(script: str) -> bool:
    return len(script) <= _LONGEST_BUILD_SCRIPT and len(re.findall(_DECISION, script)) <= _MOST_DECISIONS


class Neighbours:
    """The files of one submission, each of which is judged among the others."""

    def __init__(self, contents: Mapping[FilePath, Content]) -> None:
        self._contents = contents

    def why_not_written(self, path: FilePath, content: Content) -> str:
        """Empty for the student's own work."""
        language = language_named(content.language)
        if not language.is_code:
            return ""
        conventions, name = conventions_of(language.name), path[-1]
        if reason := why_left_out(content.text, language.name, name):
            return reason
        if conventions.build_scripts and re.fullmatch(conventions.build_scripts, name):
            is_alone = len(self._contents) == 1
            return "" if is_alone or not _only_settings(content.text) or self._is_imported(path) else _BUILD_SCRIPT
        if language.family in lexed.SCRIPT_FAMILIES:
            return _BUILD_SCRIPT if self._only_drives(content.text) else ""
        if conventions.interpreters and self._grades_another_language(name, content):
            return "a script that builds or tests the other code"
        if name.lower().endswith(web_files.ENDINGS):
            return self._why_packed(path, content)
        return ""

    def _is_imported(self, path: FilePath) -> bool:
        stem, language = re.escape(path[-1].rpartition(".")[0]), self._contents[path].language
        importing = rf"\b(?:import|from|require|include|use|mod)\b[^\n]{{0,80}}?(?<![\w-]){stem}(?![\w-])"
        scripts = conventions_of(language).build_scripts
        family = language_named(language).family
        return any(
            re.search(importing, other.text)
            for place, other in self._contents.items()
            if language_named(other.language).family == family and not re.fullmatch(scripts, place[-1])
        )

    def _only_drives(self, script: str) -> bool:
        """It is smaller than the other code, and calls a compiler, an interpreter or a program of the submission."""
        others = self._beside_scripts
        if len(script) >= sum(len(content.text) for content in others.values()):
            return False
        tools = [_BUILD_TOOLS, *(f"{language.name}[c3]?" for language in CODE if len(language.name) > 3)]
        names = {re.escape(name) for path in others for name in (path[-1], f"./{path[-1].rpartition('.')[0]}")}
        return bool(re.search(rf"(?im)^[^#\n]*?(?<!\w)(?:{'|'.join([*tools, *names])})(?![\w-])", script[:20_000]))

    def _grades_another_language(self, name: str, content: Content) -> bool:
        """It is named so, starts programs, and has a command for a language that the submission is written in."""
        if not re.search(_GRADERS_NAME, name):
            return False
        family = language_named(content.language).family
        others = {language_named(other.language) for other in self._beside_scripts.values()}
        if not (commands := [f"{re.escape(other.name)}c?" for other in others if other.family != family]):
            return False
        if not re.search(_STARTS_PROGRAMS, content.text):
            return False
        return bool(re.search(rf"[\"'](?:\./\w|(?:{'|'.join([*commands, _BUILD_TOOLS])})[ \"'])", content.text))

    @cached_property
    def _beside_scripts(self) -> dict[FilePath, Content]:
        languages = {path: language_named(content.language) for path, content in self._contents.items()}
        return {
            path: self._contents[path]
            for path, language in languages.items()
            if language.is_code and language.family not in lexed.SCRIPT_FAMILIES
        }

    def _why_packed(self, path: FilePath, content: Content) -> str:
        """A minifier is a cheap disguise, so what is small and has no source beside it is read."""
        is_built = not OUTPUT_FOLDERS.isdisjoint(path[:-1])
        if is_built and not web_files.REPORT_FOLDERS.isdisjoint(path[:-1]) and self._has_other_family(content):
            return "part of a build's report"
        is_minified = _is_minified(content.text)
        if _is_a_library(content.text):
            return "a minified library or bundle" if is_minified else "a published library"
        if not is_minified and not _is_bundle(content.text):
            return ""
        stem, family = path[-1].partition(".")[0], language_named(content.language).family
        sources = [
            other.text
            for place, other in self._contents.items()
            if language_named(other.language).family == family
            and (is_built or not is_minified or place[-1].partition(".")[0] == stem)
            and not (_is_minified(other.text) or _is_bundle(other.text))
        ]
        if not sources or (is_minified and 2 * sum(map(len, sources)) < len(content.text)):
            return ""
        return "a minified copy of the other code" if is_minified else "a bundle of the other code"

    def _has_other_family(self, content: Content) -> bool:
        family = language_named(content.language).family
        return any(language_named(other.language).family != family for other in self._beside_scripts.values())
