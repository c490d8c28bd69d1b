"""Where Kotlin's compiler reads a file otherwise than the parser would."""

import re
from collections.abc import Iterator

from indexer.languages.braced_comments import braced_comments
from indexer.languages.grammar import Replacement

_SHORT_TEMPLATE = re.compile(r"(?<![\\$])\$[^\W\d]\w*+(?=.)", re.DOTALL)


def braced_templates(text: str) -> Iterator[Replacement]:
    """`$name` becomes `${name}`, because the parser takes it for text."""
    code: dict[int, str] = {}
    for template in _SHORT_TEMPLATE.finditer(text):
        start, stop = template.span()
        code[start] = code.get(start, "$") + "{"
        code[stop] = "}" + text[stop]
    return (Replacement(place, place + 1, replacement) for place, replacement in code.items())


_NO_CODE = rb'''//[^\n]*+|/\*(?s:.*?)\*/|"""(?s:.*?)"""|"(?:\\.|[^"\\\n])*+"|'(?:\\.|[^'\\\n])*+\''''
_UNKNOWN_TO_PARSER = re.compile(
    _NO_CODE
    + rb"""
    | (?<=[^\s;{,])(?P<unended>[ \t])(?=[ \t]*+\})             # A member on the line of its class's last brace.
    | \$\$++(?=")
    | \bcontext\([^()\n]*+\)(?=\s++(?:\w++\s++){0,3}?(?:fun|val|var)\b)
    | ^[ \t]*+else[ ]if\b(?=[^\n{}]*->)                        # Guards in `when`.
    | (?<=[\w>?)])(?<!else)(?<!return)(?<!->)(?P<guard>[ ]if)\b(?=[^\n{}]*->)
    """,
    re.VERBOSE | re.MULTILINE,
)


def _tolerated(match: re.Match[bytes]) -> bytes:
    if match["unended"]:
        return b";"
    if match["guard"]:
        return b",  "
    return match[0] if match[0][:1] in b"/\"'" else b" " * len(match[0])


def in_older_syntax(source: bytes) -> bytes:
    return _UNKNOWN_TO_PARSER.sub(_tolerated, source)


_IN_FUNCTION, _IN_CLASS = (b"fun f() {", b"}"), (b"class A {", b"}")
COMMENTS = braced_comments(
    keywords="val var fun return throw class private override",
    documentation=b"/**",
    statement_end=b"(",
    surroundings={
        "source_file": (b"", b""),
        "block": _IN_FUNCTION,
        "lambda_literal": _IN_FUNCTION,
        "class_body": _IN_CLASS,
        "enum_class_body": _IN_CLASS,
    },
)
