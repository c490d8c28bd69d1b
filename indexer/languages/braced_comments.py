"""Commented-out code in languages that have `//`, `/* */` and braces."""

import re
from collections.abc import Mapping

from indexer.languages.grammar import Comments

_CODE_LINE = rb"""
    .*[;{}\[(]\s*+(?:/[/*].*)?$
    | [@#.+&|?:(){}\[\]"'`/<]
    | (?:\}\s*+)?(?:else\s++)?(?:if|for|foreach|while|switch|when|catch)\s*+\(
    | (?:else|do|try|finally|break|continue|default\s*+:|case\s.*:)\s*+(?://.*)?$
    | (?:%b)\b(?!.*\w\s++[a-z]++\s++[a-z]++\s++[a-z]++\s++\w)
    | [\w$.:!\[\]]++(?:\(|(?:,\s*+\w++)*+\s*+[-+*/:]?=|\+\+|--|\s*+->|,\s*+$|\s\S++,\s*+$).*(?<![.:])$
"""


def braced_comments(
    *, keywords: str, documentation: bytes, statement_end: bytes, surroundings: Mapping[str, tuple[bytes, bytes]]
) -> Comments:
    """A line that begins with one of the keywords is code, unless a sentence follows."""
    return Comments(
        line=b"//",
        block=(b"/*", b"*/"),
        documentation=documentation,
        statement_end=statement_end,
        body_start=b"{",
        code_line=re.compile(_CODE_LINE % "|".join(keywords.split()).encode(), re.VERBOSE),
        surroundings=surroundings,
    )
