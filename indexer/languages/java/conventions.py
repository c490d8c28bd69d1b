"""How Java projects lie on disk."""

import re

from indexer.languages.conventions import Conventions, ManagedFolder

_PACKAGE = re.compile(r"(?:^|\*/)[ \t]*package\s+([\w.$]+)\s*;", re.MULTILINE)
_DECLARATION = (
    r"(?m)(?:^|;)[ \t]*(?:(?:public|final|abstract|sealed|strictfp)\s+){0,4}"
    r"(?:(?:class|@?interface|enum|record)\s+[\w$]+[^;{}:=]{0,300}\{|(?:static\s+)?void\s+main\s*\()"
)
# C#, C++, JavaScript and Kotlin declare classes in the same words.
_OF_A_RELATIVE = r"(?m)^[ \t]*(?:using [\w. ]+;|namespace \w|#include\b|(?:function|fun|def) \w+\(|constructor\()"
_KIND_OF_TYPE = re.compile(r"(?:class|interface|enum|record)\s+")
_EDGE_OF_A_WORD = re.compile(r"\b")
_LINE_OF_CODE = r"^(?:[/*@]|import |package )|[;{})](?:\s*/[/*].*)?$"
_METHOD = r"(?<!new )\b[\w>\]]+\s+(\w+)\s*\([^()]*\)\s*(?:throws[\w\s,.]+)?\{"
_IN_THE_MAVEN_WRAPPER = {"main", "downloadFileFromURL", "getPasswordAuthentication", "log", "if"}
_HEAD = 20_000


def _resembles(text: str) -> bool:
    """Notes that quote a class are mostly other lines."""
    text = text[:_HEAD]
    if not re.search(_DECLARATION, text) or re.search(_OF_A_RELATIVE, text):
        return False
    lines = list(filter(None, map(str.strip, re.sub(r"(?s)/\*.*?(\*/|\Z)", "", text).split("\n"))))
    return 3 * sum(bool(re.search(_LINE_OF_CODE, line[-300:])) for line in lines) >= 2 * len(lines)


def _declares_name(name: str, text: str) -> bool:
    """A pattern with the name in it would have to be compiled for each file."""
    return name in text and any(
        text.startswith(name, keyword.end())
        and _EDGE_OF_A_WORD.match(text, keyword.start())
        and _EDGE_OF_A_WORD.match(text, keyword.end() + len(name))
        for keyword in _KIND_OF_TYPE.finditer(text)
    )


def _package_of(text: str) -> tuple[str, ...]:
    first = text.find("package", 0, _HEAD)  # Far quicker than the pattern, which need only start at that line.
    declared = _PACKAGE.search(text, text.rfind("\n", 0, first) + 1, _HEAD) if first >= 0 else None
    return tuple(declared[1].split(".")) if declared else ()


def _is_tool_written(name: str, text: str) -> bool:
    return (
        name == "MavenWrapperDownloader.java"
        and len(text) < 7_000
        and "downloadFileFromURL" in text
        and _IN_THE_MAVEN_WRAPPER.issuperset(re.findall(_METHOD, text))
    )


CONVENTIONS = Conventions(
    resembles=_resembles,
    declares_name=_declares_name,
    package_of=_package_of,
    is_tool_written=_is_tool_written,
    project_files=frozenset(
        {"pom.xml", "build.xml", "build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts"}
        | {".classpath", "package.bluej", "project.greenfoot"}
    ),
    source_folders=frozenset({"src"}),
    top_packages=frozenset({"com", "org", "net", "edu"}),
    part_folders=frozenset({"test", "tests", "gradle"}),
    library_folders=frozenset({"lib", "libs", "library", "libraries"}),
    output_folders=frozenset({"target", "build", "out", "bin", "dist"}),
    tool_folders=frozenset({".mvn", ".settings", ".metadata"}),
    managed_folders=(ManagedFolder(".gradle", own_folders=r"\d[\w.-]*|caches|wrapper|daemon|jdks"),),
    package_files=frozenset({"package-info.java", "module-info.java"}),
    compiled_endings=frozenset({".class"}),
    bundle_endings=frozenset({".jar", ".war"}),
)
