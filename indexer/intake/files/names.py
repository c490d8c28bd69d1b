"""What a file or folder is, going by its name."""

import re
import unicodedata
from contextlib import suppress
from enum import Enum, auto

from indexer.intake import limits


class FileType(Enum):
    JAVA = auto()
    JAVA_LOOKALIKE = auto()
    """`Main.java.bak`, `Main.java.pdf`."""
    TEXT = auto()
    DOCUMENT = auto()
    FOREIGN_DOCUMENT = auto()
    ARCHIVE = auto()
    METADATA = auto()
    JUNK = auto()
    OTHER = auto()


GRADESCOPE_METADATA = "submission_metadata.yml"
BUILD_FILES = frozenset(
    {"pom.xml", "build.xml", "build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts"}
    | {".classpath", "package.bluej", "project.greenfoot"}
)
JUNK_FOLDERS = frozenset({"__MACOSX", ".git", ".svn", ".hg", ".gradle", "node_modules", "__pycache__"})
TOOL_FOLDERS = frozenset({".idea", ".mvn", ".settings", ".vscode", ".metadata", ".history"})
OUTPUT_FOLDERS = frozenset({"target", "build", "out", "bin", "dist"})

MOST_BYTES = {
    FileType.JAVA: limits.TEXT_BYTES,
    FileType.TEXT: limits.TEXT_BYTES,
    FileType.DOCUMENT: limits.DOCUMENT_BYTES,
    FileType.METADATA: limits.DOCUMENT_BYTES,
    FileType.ARCHIVE: limits.SOURCE_UNPACKED_BYTES,
}
"""The kinds that are ever read, and how large each may be."""

_JUNK = re.compile(
    r"\._.*|~\$.*|\.ds_store|thumbs\.db|desktop\.ini|mavenwrapperdownloader\.java|(gradle|maven)-wrapper\.jar"
    r"|(licen[cs]e|copying|notice)(\.txt|\.md)?|help\.md|requirements\.txt|cmakelists\.txt",
    re.DOTALL,
)
_JAVA = re.compile(r"\.java(\s*\(\d+\)|-\d+)?(\.txt)*[\s.]*$")
# Formats that cannot be read count too, so that their owner is listed as not checked.
_ARCHIVE = re.compile(
    r"\.(zipx?|[jw]ar|7z(\.001)?|tar|tgz|tbz2?|txz|(tar\.)?(gz|bz2|xz|zst|lz)|rar|bundle)$", re.IGNORECASE
)
_BY_SUFFIX = {
    **dict.fromkeys(("txt", "md", "markdown"), FileType.TEXT),
    **dict.fromkeys(("pdf", "docx"), FileType.DOCUMENT),
    **dict.fromkeys(("doc", "odt", "rtf", "pages"), FileType.FOREIGN_DOCUMENT),
}
_UNDECODED_AS_LATIN = {0xDC00 + byte: byte for byte in range(0x80, 0x100)}


def kind_of(name: str) -> FileType:
    name = name.lower()
    if _JUNK.fullmatch(name):
        return FileType.JUNK
    if name.endswith(".java") or _JAVA.search(name):
        return FileType.JAVA
    if _ARCHIVE.search(name):
        return FileType.ARCHIVE
    if name == GRADESCOPE_METADATA:
        return FileType.METADATA
    kind = _BY_SUFFIX.get(suffix_of(name)[1:], FileType.OTHER)
    if ".java" in name and not name.endswith(".class") and re.search(r"\.java(?![a-z])", name):
        return FileType.JAVA_LOOKALIKE
    return kind


def is_code(path: str) -> bool:
    return kind_of(path.rpartition("/")[2]) is FileType.JAVA


def is_prose(path: str) -> bool:
    return kind_of(path.rpartition("/")[2]) in (FileType.TEXT, FileType.DOCUMENT)


def suffix_of(name: str) -> str:
    stem, dot, suffix = name.rpartition(".")
    return dot + suffix.lower() if stem else ""


def without_archive_suffix(name: str) -> str:
    return _ARCHIVE.sub("", name) or name


def storable(name: str) -> str:
    """A name whose bytes are not UTF-8 arrives with lone surrogates, which no store or JSON file takes."""
    if name.isascii():
        return name
    with suppress(UnicodeError):  # Under cron's ASCII locale, so does a name that is UTF-8.
        return name.encode(errors="surrogateescape").decode()
    return name.translate(_UNDECODED_AS_LATIN).encode(errors="replace").decode()


def composed(name: str) -> str:
    """macOS spells an accent as a character of its own."""
    return name if name.isascii() else unicodedata.normalize("NFC", storable(name))


def unused(name: str, taken: dict[str, int]) -> str:
    """Takes `name`, or else the next of `name (2)`, `name (3)` and so on."""
    free = name
    while free in taken:
        taken[name] += 1
        free = f"{name} ({taken[name]})"
    taken[free] = 1
    return free


def is_ever_read(path: str, size: int) -> bool:
    return size <= MOST_BYTES.get(kind_of(path.replace("\\", "/").rpartition("/")[2]), -1)
