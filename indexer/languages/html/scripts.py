"""Takes the scripts from a page, and the handlers that are written out in attributes."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

_COMMENT_OR_SCRIPT = (
    r"(?is)<!--.*?(?:-->|\Z)|<script(?=[\s>])((?:[^<>\"']++|\"[^\"]*+\"|'[^']*+')*+)>(.*?)(?:</script\s*+>|\Z)"
    r"""|(?<=\s)(?:on[a-z]{3,20}+|(?:@|v-on:)[\w.-]{1,40}+)\s*+=\s*+(?:"([^"]*+)"|'([^']*+)')"""
)
SHORTEST_HANDLER = 80
"""A shorter one only calls the real code."""
_TYPE = r"""(?i)(?<![\w-])type\s*=\s*["']?\s*([^"'\s>]*)"""
_TYPES_OF_CODE = r"(?i)|module|.*(?:script|babel|jsx).*"
_ADDED_BY_A_SERVER = "IsThisFirstTime_Log_From_LiveServer"


class ScriptPart(NamedTuple):
    start: int
    stop: int
    code: str


def scripts_in(page: str) -> str:
    return on_own_lines(page, scripts_of(page))


def on_own_lines(page: str, pieces: Iterable[ScriptPart]) -> str:
    """Each on its lines of the page, and all other lines empty. Nothing if there is no piece."""
    kept: list[str] = []
    done = 0
    for start, stop, code in pieces:
        kept += "\n" * max(page.count("\n", done, start), bool(kept)), code.rstrip(" \t")
        done = stop
    return "".join(kept)


def scripts_of(page: str) -> Iterator[ScriptPart]:
    for element in re.finditer(_COMMENT_OR_SCRIPT, page):
        if element[2] and not element[2].isspace() and _ADDED_BY_A_SERVER not in element[2]:
            stated = re.search(_TYPE, element[1])
            if not stated or re.fullmatch(_TYPES_OF_CODE, stated[1]):
                yield ScriptPart(*element.span(2), element[2])
        elif len(handler := element[3] or element[4] or "") >= SHORTEST_HANDLER:
            from html import unescape

            yield ScriptPart(*element.span(element.lastindex or 0), unescape(handler))
