"""File endings that can be shown: in `ann.lee`, "lee" is no file type."""

import re

from indexer.languages import embedded
from indexer.languages.lexed import LEXED
from indexer.languages.registry import CODE

_OTHERS = ".class .txt .md .markdown .pdf .doc .docx .odt .rtf .zip .7z .rar .jar .tar .gz .tgz .git"
_KNOWN = frozenset(_OTHERS.split()).union(*(language.endings for language in CODE))
_ENDINGS = re.compile(f"(?:{'|'.join(map(re.escape, sorted(_KNOWN)))})+$", re.IGNORECASE)
_OF_LEXED = frozenset(ending for language in LEXED for ending in language.endings).union(embedded.ENDINGS)


def split_ending(path: str) -> tuple[str, str]:
    start = ending.start() if (ending := _ENDINGS.search(path)) else len(path)
    return path[:start], path[start:]


def split_ending_of_code(path: str) -> tuple[str, str]:
    """Of a file that was read. Anywhere else, `.dylan` or `.shen` is sooner a name than a language."""
    stem, dot, last = path.rpartition(".")
    return (stem, dot + last) if f"{dot}{last.lower()}" in _OF_LEXED else split_ending(path)
