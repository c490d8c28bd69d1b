"""How Java projects lie on disk."""

import re

from indexer.languages.conventions import Conventions, ManagedFolder

_PACKAGE = re.compile(r"(?:^|\*/)[ \t]*package\s+([\w.$]+)\s*;", re.MULTILINE)
_DECLARATION = re.compile(
    r"(?:^|;)[ \t]*(?:(?:public|final|abstract|sealed|strictfp)\s+){0,4}"
    r"(?:(?:class|@?interface|enum|record)\s+[\w$]+[^;{}:=]{0,300}\{|(?:static\s+)?void\s+main\s*\()",
    re.MULTILINE,
)
# C#, C++, JavaScript and Kotlin declare classes in the same words.
_OF_A_RELATIVE = re.compile(
    r"^[ \t]*(?:using [\w. ]+;|namespace \w|#include\b|(?:function|fun|def) \w+\(|constructor\()", re.MULTILINE
)
_LINE_OF_CODE = re.compile(r"^(?:[/*@]|import |package )|[;{})](?:\s*/[/*].*)?$")
_METHOD = re.compile(r"(?<!new )\b[\w>\]]+\s+(\w+)\s*\([^()]*\)\s*(?:throws[\w\s,.]+)?\{")
_IN_THE_MAVEN_WRAPPER = {"main", "downloadFileFromURL", "getPasswordAuthentication", "log", "if"}
_HEAD = 20_000


def _resembles(text: str) -> bool:
    """Notes that quote a class are mostly other lines."""
    text = text[:_HEAD]
    if not _DECLARATION.search(text) or _OF_A_RELATIVE.search(text):
        return False
    lines = list(filter(None, map(str.strip, re.sub(r"(?s)/\*.*?(\*/|\Z)", "", text).split("\n"))))
    return 3 * sum(bool(_LINE_OF_CODE.search(line[-300:])) for line in lines) >= 2 * len(lines)


def _declares_name(name: str, text: str) -> bool:
    return bool(re.search(rf"\b(class|interface|enum|record)\s+{re.escape(name)}\b", text))


def _package_of(text: str) -> tuple[str, ...]:
    declared = _PACKAGE.search(text, 0, _HEAD)
    return tuple(declared[1].split(".")) if declared else ()


def _is_tool_written(name: str, text: str) -> bool:
    return (
        name == "MavenWrapperDownloader.java"
        and len(text) < 7_000
        and "downloadFileFromURL" in text
        and _IN_THE_MAVEN_WRAPPER.issuperset(_METHOD.findall(text))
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
