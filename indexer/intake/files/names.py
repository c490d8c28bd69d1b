"""What a file is, going by its name."""

import re
import unicodedata
from contextlib import suppress
from enum import Enum, auto

from indexer.intake import limits
from indexer.intake.files.conventions import BUNDLE_ENDINGS, COMPILED_ENDINGS, MANAGED_FOLDERS
from indexer.languages.registry import CODE


class FileType(Enum):
    CODE = auto()
    CODE_LOOKALIKE = auto()
    """A code file's name with another ending after it, such as `.bak` or `.pdf`."""
    TEXT = auto()
    DOCUMENT = auto()
    FOREIGN_DOCUMENT = auto()
    ARCHIVE = auto()
    DATA = auto()
    """Tables, settings and pages. Beside a class they are the instructor's or the platform's."""
    OTHER = auto()
    """Pictures, programs, and code in languages that are not read."""
    UNKNOWN = auto()
    """The name does not say, so the content has to."""
    LITTER = auto()


MOST_BYTES = {
    FileType.CODE: limits.TEXT_BYTES,
    FileType.TEXT: limits.TEXT_BYTES,
    FileType.DOCUMENT: limits.DOCUMENT_BYTES,
    FileType.UNKNOWN: limits.DOCUMENT_BYTES,
    FileType.ARCHIVE: limits.SOURCE_UNPACKED_BYTES,
}
"""The types that are ever read, and how large each may be."""
GRADESCOPE_METADATA = "submission_metadata.yml"
SIDECAR_PREFIXES = ("._", "~$")
"""macOS and Office put a file of such a name beside the one that it describes."""

_LITTER = frozenset({".ds_store", "thumbs.db", "desktop.ini"})
_NOT_AN_ESSAY = re.compile(r"(licen[cs]e|copying|notice)\.(txt|md)|help\.md|requirements\.txt|cmakelists\.txt")
_LANGUAGE_BY_ENDING = {ending: language.name for language in CODE for ending in language.endings}
_ANY_ENDING = "|".join(map(re.escape, _LANGUAGE_BY_ENDING))
# What browsers, platforms and Notepad add to a name.
_RENAMED_CODE = re.compile(rf"({_ANY_ENDING})(\s*\(\d+\)|-\d+)?(\.txt)*[\s.]*$")
_LOOKALIKE = re.compile(rf"({_ANY_ENDING})(?![a-z])")
# Formats that cannot be read count too, so that their owner is listed as not checked.
_ARCHIVE = re.compile(
    r"(\.(zipx?|7z(\.001)?|tar|tgz|tbz2?|txz|(tar\.)?(gz|bz2|xz|zst|lz)|rar|bundle)"
    + "".join(f"|{re.escape(ending)}" for ending in BUNDLE_ENDINGS)
    + ")$",
    re.IGNORECASE,
)
_ENDINGS = {
    FileType.TEXT: "txt md markdown",
    FileType.DOCUMENT: "pdf docx",
    FileType.FOREIGN_DOCUMENT: "doc odt rtf pages",
    FileType.DATA: "csv tsv xls xlsx ods numbers json xml yml yaml toml ini cfg properties html htm css log sql db "
    "sqlite lock map iml prefs sh bat cmd ps1 diff patch",
    FileType.OTHER: "png jpg jpeg gif bmp svg webp heic ico tif tiff mp3 wav ogg mp4 mov avi ttf otf woff woff2 ppt "
    "pptx odp key epub apk exe dll so dylib o obj pyc pack idx c h cc cpp hpp cs py ipynb js mjs jsx ts tsx go rs "
    "kt kts scala groovy gradle swift dart php rb tex",
}
_TYPE_BY_ENDING = {
    **{f".{ending}": file_type for file_type, endings in _ENDINGS.items() for ending in endings.split()},
    **dict.fromkeys(COMPILED_ENDINGS, FileType.OTHER),
}
_UNDECODED_AS_LATIN = {0xDC00 + byte: byte for byte in range(0x80, 0x100)}


def type_of(name: str) -> FileType:
    name = name.lower()
    ending = ending_of(name)
    if ending in _LANGUAGE_BY_ENDING or _RENAMED_CODE.search(name):
        return FileType.CODE
    if name in _LITTER:
        return FileType.LITTER
    if _ARCHIVE.search(name):
        return FileType.ARCHIVE
    if ending not in COMPILED_ENDINGS and _LOOKALIKE.search(name):
        return FileType.CODE_LOOKALIKE
    file_type = _TYPE_BY_ENDING.get(ending, FileType.UNKNOWN)
    return FileType.UNKNOWN if file_type is FileType.TEXT and _NOT_AN_ESSAY.fullmatch(name) else file_type


def language_of(name: str) -> str:
    """Empty if the name is not that of a code file."""
    ending = _RENAMED_CODE.search(name.lower())
    return _LANGUAGE_BY_ENDING[ending[1]] if ending else ""


def without_code_ending(name: str) -> str:
    return name.rpartition(".")[0] if ending_of(name) in _LANGUAGE_BY_ENDING else name


def is_code(path: str) -> bool:
    return type_of(path.rpartition("/")[2]) is FileType.CODE


def is_prose(path: str) -> bool:
    return type_of(path.rpartition("/")[2]) in (FileType.TEXT, FileType.DOCUMENT)


def ending_of(name: str) -> str:
    stem, dot, ending = name.rpartition(".")
    return dot + ending.lower() if stem else ""


def without_archive_ending(name: str) -> str:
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
    *folders, name = path.replace("\\", "/").split("/")
    file_type = type_of(name)
    if file_type is not FileType.CODE and not MANAGED_FOLDERS.keys().isdisjoint(folders):
        return False
    return size <= (limits.DOCUMENT_BYTES if name == GRADESCOPE_METADATA else MOST_BYTES.get(file_type, -1))
