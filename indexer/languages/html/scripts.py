"""Takes the scripts from a page."""

import re
from collections.abc import Iterator

_COMMENT_OR_SCRIPT = (
    r"(?is)<!--.*?(?:-->|\Z)|<script(?=[\s>])((?:[^<>\"']++|\"[^\"]*+\"|'[^']*+')*+)>(.*?)(?:</script\s*+>|\Z)"
)
_TYPE = r"""(?i)(?<![\w-])type\s*=\s*["']?\s*([^"'\s>]*)"""
_TYPES_OF_CODE = r"(?i)|module|.*(?:script|babel|jsx).*"
_ADDED_BY_A_SERVER = "IsThisFirstTime_Log_From_LiveServer"


def scripts_in(page: str) -> str:
    """Each on its own lines of the page, and all other lines empty. Nothing if there is no script."""
    kept: list[str] = []
    done = 0
    for start, stop in _spans(page):
        kept += "\n" * max(page.count("\n", done, start), bool(kept)), page[start:stop].rstrip(" \t")
        done = stop
    return "".join(kept)


def _spans(page: str) -> Iterator[tuple[int, int]]:
    for element in re.finditer(_COMMENT_OR_SCRIPT, page):
        if element[2] and not element[2].isspace() and _ADDED_BY_A_SERVER not in element[2]:
            stated = re.search(_TYPE, element[1])
            if not stated or re.fullmatch(_TYPES_OF_CODE, stated[1]):
                yield element.span(2)
