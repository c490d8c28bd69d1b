"""File endings that can be shown: in `ann.lee`, "lee" is no file type."""

import re

from indexer.languages.registry import CODE

_OTHERS = ".class .txt .md .markdown .pdf .doc .docx .odt .rtf .zip .7z .rar .jar .tar .gz .tgz .git .py"
_KNOWN = frozenset(_OTHERS.split()).union(*(language.endings for language in CODE))
_ENDINGS = re.compile(f"(?:{'|'.join(map(re.escape, sorted(_KNOWN)))})+$", re.IGNORECASE)


def split_ending(path: str) -> tuple[str, str]:
    start = ending.start() if (ending := _ENDINGS.search(path)) else len(path)
    return path[:start], path[start:]
