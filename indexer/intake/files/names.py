"""What a file is, going by its name."""

import re
import unicodedata
from contextlib import suppress
from enum import Enum, auto

from indexer.intake import limits
from indexer.intake.files.conventions import (
    BUNDLE_ENDINGS,
    BY_LANGUAGE,
    COMPILED_ENDINGS,
    MANAGED_FOLDERS,
    RECORDS,
    conventions_of,
)
from indexer.languages import embedded
from indexer.languages.lexed import DOUBTFUL_ENDINGS, LEXED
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
    """Tables and settings. Beside a class they are the instructor's or the platform's."""
    OTHER = auto()
    """Pictures, programs and the like."""
    UNKNOWN = auto()
    """The name does not say, so the content has to."""
    LITTER = auto()


_MOST_BYTES = {
    FileType.CODE: limits.TEXT_BYTES,
    FileType.TEXT: limits.TEXT_BYTES,
    FileType.DOCUMENT: limits.DOCUMENT_BYTES,
    FileType.UNKNOWN: limits.DOCUMENT_BYTES,
    FileType.ARCHIVE: limits.SOURCE_UNPACKED_BYTES,
}
GRADESCOPE_METADATA = "submission_metadata.yml"
SIDECAR_PREFIXES = ("._", "~$")
"""macOS and Office put a file of such a name beside the one that it describes."""

_LITTER = frozenset({".ds_store", "thumbs.db", "desktop.ini"})
_NOT_AN_ESSAY = re.compile(r"(licen[cs]e|copying|notice)\.(txt|md)|help\.md|requirements\.txt|cmakelists\.txt")
_LANGUAGE_BY_ENDING = {
    ending: language.name
    for language in reversed((*CODE, *LEXED))
    for ending in language.endings
    if ending not in DOUBTFUL_ENDINGS
} | embedded.ENDINGS
# What browsers, platforms and Notepad add to a name. One letter before `.txt` may as well be an initial.
_RENAMED = re.compile(r"(\.[a-z][a-z\d+]*?)(?:\s*\(\d+\)|-\d+)?(?:(?<!\..)(?:\.txt)+|(?<=\.ipynb)\.json)?[\s.]*$")
_INNER_ENDING = re.compile(r"\.[a-z]+")
_BACKUP = re.compile(r"(\.[a-z]+)(?:~|[-._ ](?:bak|old|orig|save|backup|copy)\w*)$")
_SHORTEST_TELLING_ENDING = len(".cpp") + 1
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
    FileType.DATA: "csv tsv xls xlsx ods numbers json xml yml yaml toml ini cfg properties html htm css log db sqlite "
    "lock map iml prefs diff patch",
    FileType.OTHER: "png jpg jpeg gif bmp svg webp heic ico tif tiff mp3 wav ogg mp4 mov avi ttf otf woff woff2 ppt "
    "pptx odp key epub apk exe dll so dylib o obj pyc pack idx gradle sbt tex",
}
_READ_ON_REQUEST = (".tex", ".gradle", ".sbt", ".svg")
_TYPE_BY_ENDING = {
    **{f".{ending}": file_type for file_type, endings in _ENDINGS.items() for ending in endings.split()},
    **dict.fromkeys(COMPILED_ENDINGS, FileType.OTHER),
}
_FINAL_ENDINGS = _TYPE_BY_ENDING.keys() - {".txt", ".json"}
"""Nothing adds one of these to a code file's name."""
_LONGEST_NAME = 255
_UNDECODED_AS_LATIN = {0xDC00 + byte: byte for byte in range(0x80, 0x100)}


def type_of(name: str) -> FileType:
    name = name.lower()
    ending = ending_of(name)
    if ending in _LANGUAGE_BY_ENDING or code_ending(name):
        return FileType.CODE
    if name in _LITTER:
        return FileType.LITTER
    if _ARCHIVE.search(name):
        return FileType.ARCHIVE
    if ending not in COMPILED_ENDINGS and _is_lookalike(name):
        return FileType.CODE_LOOKALIKE
    file_type = _TYPE_BY_ENDING.get(ending, FileType.UNKNOWN)
    return FileType.UNKNOWN if file_type is FileType.TEXT and _NOT_AN_ESSAY.fullmatch(name) else file_type


def _is_lookalike(name: str) -> bool:
    """Short endings turn up in names by chance, as in `j.r.smith.pdf`, and in those of a build's files."""
    if (backup := _BACKUP.search(name)) and backup[1] in _LANGUAGE_BY_ENDING:
        return True
    return any(
        len(part) >= _SHORTEST_TELLING_ENDING and _LANGUAGE_BY_ENDING.get(part) in BY_LANGUAGE
        for part in _INNER_ENDING.findall(name)
    )


def code_ending(name: str) -> str:
    """Empty if the name is not that of a code file."""
    if (ending := ending_of(name)) in _LANGUAGE_BY_ENDING:
        return ending
    if ending in _FINAL_ENDINGS:
        return ""
    found = _RENAMED.search(name[-_LONGEST_NAME:].lower())
    return found[1] if found and found[1] in _LANGUAGE_BY_ENDING else ""


def language_of(name: str) -> str:
    """Empty if the name is not that of a code file. Of several languages with one ending, the usual one."""
    return _LANGUAGE_BY_ENDING.get(code_ending(name), "")


def most_bytes(name: str, file_type: FileType) -> int:
    """How large a file may be. Of a notebook or a page only the code is kept, so it may be as large as a document."""
    if file_type is FileType.CODE and conventions_of(language_of(name)).code_of:
        return limits.DOCUMENT_BYTES
    return _MOST_BYTES.get(file_type, limits.TEXT_BYTES)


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
    """Under any options."""
    *folders, name = path.replace("\\", "/").split("/")
    file_type = type_of(name)
    if file_type is not FileType.CODE and not MANAGED_FOLDERS.keys().isdisjoint(folders):
        return bool(re.fullmatch(RECORDS, name)) and size <= limits.TEXT_BYTES
    if file_type not in _MOST_BYTES and file_type is not FileType.DATA and ending_of(name) not in _READ_ON_REQUEST:
        return False
    return size <= (limits.DOCUMENT_BYTES if name == GRADESCOPE_METADATA else most_bytes(name, file_type))
