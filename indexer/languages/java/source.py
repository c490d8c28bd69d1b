"""Where Java's compiler reads a file otherwise than the parser would."""

import re
from collections.abc import Iterator

from indexer.languages.grammar import Comments, Replacement

_ODD_SPACES = "\x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000"
_CONTROLS = bytes([*range(0x09), *range(0x0E, 0x1C), 0x7F])
_INVISIBLE = _CONTROLS.decode() + (
    "\x80-\x84\x86-\x9f\xad\u034f\u0600-\u0605\u061c\u06dd\u070f\u08e2\u180b-\u180e\u200b-\u200f\u202a-\u202e"
    "\u2060-\u206f\ufe00-\ufe0f\ufeff\ufff9-\ufffb\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e01ef"
)
_ODD_SPACE, _INVISIBLE_CHARACTER = f"[{_ODD_SPACES}]", f"[{_INVISIBLE}]"
_HIDDEN = (
    rf"\\\\|\\u+([dD][89abAB][0-9a-fA-F]{{2}})\\u+([dD][c-fC-F][0-9a-fA-F]{{2}})|\\u+([0-9a-fA-F]{{4}})"
    rf"|[{_ODD_SPACES}{_INVISIBLE}]"
)


def hidden_characters(text: str) -> Iterator[Replacement]:
    if text.isascii() and "\\u" not in text and len(text.encode().translate(None, _CONTROLS)) == len(text):
        return  # Much quicker to see than by the pattern.
    previous = Replacement(0, 0, "")
    for match in re.finditer(_HIDDEN, text):
        if match[0] == "\\\\":  # Matched so that its second half starts no escape.
            continue
        escaped = bytes.fromhex("".join(match.groups(""))).decode("utf-16-be", "replace")
        before = previous.code if previous.stop == match.start() else text[match.start() - 1]
        yield (previous := Replacement(*match.span(), _revealed(escaped or match[0], before)))


def _revealed(character: str, before: str) -> str:
    if re.match(_INVISIBLE_CHARACTER, character):
        return " " if before in ("*", '"', "'") else ""  # Closing the gap could end a comment or a text block.
    return "\n" if character == "\r" else re.sub(_ODD_SPACE, " ", character)


_COMMENT = rb"//[^\n]*+|/\*(?s:.*?)(?:\*/|\Z)"
_STRING = rb'"""(?s:\\.|[^\\])*?"""|"(?:\\.|[^"\\\n])*+"'
_CHARACTER = rb"'(?:\\[0-7]{2,3}|\\.|[^'\\\n]{1,4})'"
_NO_CODE = b"|".join((_COMMENT, _STRING, _CHARACTER))
_OPEN_QUOTE = re.compile(_NO_CODE + rb"""|(["'])""")
_QUALIFIER = rb"(?:[a-z]\w*+\.){0,9}+(?:[A-Z]\w*+\.){1,9}+(?=[A-Z]\w*+\s*+[(<])"
_UNNAMED_PATTERN = rb"[\w.<>]++(?:\s++_\b|\s*+\((?:[\w\s,]|\([\w\s,]{0,99}+\)){0,99}+\))"
_UNKNOWN_TO_PARSER = re.compile(
    _NO_CODE
    + rb"""
    | ^((?:<{7}|={7}|>{7}|\|{7})(?![<=>|])(?:[^\n;{}]*+$)?)     # What git leaves in a conflict, with its label.
    | \bimport\s++(module)\s++(?=\w)
    | \bcase\s++(%b)?%b(\s*+,[^;{}:-]{1,400}?)(?=->|:|\bwhen\b)     # Several patterns for one case.
    | (?:\bcase\s|\binstanceof\s|[(,])\s*+(final\s++)?(%b)?
    | [;}](?:\s|%b)*+(?P<call>s(?=uper\s*+\()|t(?=his\s*+\())
    """
    % (_QUALIFIER, _UNNAMED_PATTERN, _QUALIFIER, _COMMENT),
    re.MULTILINE | re.VERBOSE,
)


def _blanked(match: re.Match[bytes]) -> bytes:
    """The match with spaces for its groups. A late `super(…)` or `this(…)` becomes an ordinary call."""
    if not match.lastindex:
        return match[0]
    text = bytearray(match[0])
    for group in range(1, match.lastindex + 1):
        if match[group]:
            start, stop = (place - match.start() for place in match.span(group))
            text[start:stop] = b"$" if match.lastgroup == "call" else re.sub(rb".", b" ", match[group])
    return bytes(text)


def in_older_syntax(source: bytes) -> bytes:
    """Without conflict markers, and without what Java 21 to 25 added and the parser lacks."""
    return _UNKNOWN_TO_PARSER.sub(_blanked, source)


def without_open_quotes(source: bytes) -> bytes:
    """The parser lets a string run over line ends, so one missing quote would swap code and strings from there on."""
    return _OPEN_QUOTE.sub(_blanked, source)


_IN_METHOD, _IN_CLASS = (b"class A { A() {", b"}}"), (b"class A {", b"}")
COMMENTS = Comments(
    line=b"//",
    block=(b"/*", b"*/"),
    documentation=b"/**",
    statement_end=b";",
    body_start=b"{",
    code_line=re.compile(
        rb"""
        .*[;{}]\s*+(?:/[/*].*)?$
        | [@.+&|?:(){}"'/]
        | (?:\}\s*+)?(?:else\s++)?(?:if|for|while|switch|catch|synchronized)\s*+\(
        | (?:else|do|try|finally|default\s*+:|case\s.*:)\s*+(?://.*)?$
        | (?:public|private|protected|static|abstract|final|class|interface|enum|void|throws|extends|implements)\s
        | (?:return\s++|new\s++|[\w.<>\[\]]++\s++)?[-\w.<>\[\]]++
          (?:\(|\s*+[-+*/]?=|,\s*+$|,\s*+[-\w.]++[,)]).*(?<![.:])$
        """,
        re.VERBOSE,
    ),
    surroundings={
        "program": (b"", b""),
        "block": _IN_METHOD,
        "constructor_body": _IN_METHOD,
        "switch_block": (b"switch (a) { case 0:", b"}"),
        "switch_block_statement_group": (b"switch (a) { case 0:", b"}"),
        "class_body": _IN_CLASS,
        "interface_body": _IN_CLASS,
        "enum_body_declarations": _IN_CLASS,
    },
)
