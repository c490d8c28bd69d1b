"""Where Kotlin's compiler reads a file otherwise than the parser would."""

import re
from collections.abc import Iterator

from indexer.languages.braced_comments import braced_comments
from indexer.languages.grammar import Replacement

_SHORT_TEMPLATE = re.compile(r"\$(?<![\\$]\$)[^\W\d]\w*+(?=.)", re.DOTALL)
_BRACES_AFTER_CODE = re.compile(r"(?<=[^\s{;,])[ \t]*+\}[ \t})]{0,20}+(?=$|//)")
_MAY_END_A_CLASS = re.compile(r"\b(?:class|object|interface)\b|^\s*+\}\s*+\}")
_LONGEST_LINE = 500


def as_the_parser_needs_it(text: str) -> Iterator[Replacement]:
    """It takes `$name` for text, unlike `${name}`, and wants a member ended before its class's last brace."""
    code: dict[int, str] = {}
    for template in _SHORT_TEMPLATE.finditer(text):
        start, stop = template.span()
        code[start] = code.get(start, "$") + "{"
        code[stop] = "}" + text[stop]
    line_start = 0
    for line in text.split("\n"):
        if "}" in line and _MAY_END_A_CLASS.search(line, 0, _LONGEST_LINE):
            for braces in _BRACES_AFTER_CODE.finditer(line):
                if _MAY_END_A_CLASS.search(line, 0, min(braces.end(), _LONGEST_LINE)):
                    places = range(line_start + braces.start(), line_start + braces.end())
                    code |= {place: ";}" for place in places if text[place] == "}" and place not in code}
        line_start += len(line) + 1
    return (Replacement(place, place + 1, code[place]) for place in sorted(code))


_NO_CODE = rb"""//[^\n]*+|/\*(?s:.*?)(?:\*/|\Z)|'(?:\\.|[^'\\\n]){1,6}+'"""
_SOFT_KEYWORDS = (
    b"abstract|actual|annotation|const|data|dynamic|enum|expect|external|final|infix|inline|inner|internal|lateinit|open"
    b"|operator|override|private|protected|public|sealed|suspend|value|vararg"
)
_UNKNOWN_TO_PARSER = (
    _NO_CODE
    + rb"""
    | (?P<unended>(?<=[^\s;{,])[ \t](?=[ \t]*+\}[ \t})]{0,20}+$))
    | (?P<guard>(?<=[\w>?)])(?<!else)(?<!return)(?<!->)\ if\b(?=[^\n{}]{0,120}->))
    | (?P<name>\b(?:%b)\b(?!\s++[\w@`]|\ \(.{0,120}->)                       # Words that are keywords only elsewhere.
      | (?<!private\ )(?<!protected\ )(?<!internal\ )(?<!\.)\b[gs]et\b
        (?!\s*+[=}]\s*+$|\(\)\s*+[:={]|\(\w++(?::[^()]*+)?\)\s*+[={]|:))
    | (?P<idle>\$\$++(?=")
      | \bcontext\([^()\n]*+\)(?=\s++(?:\w++\s++){0,3}?(?:fun|val|var)\b)
      | ^[ \t]*+else\ if\b(?=[^\n{}]{0,120}->)
      | ;(?=\s*+else\b(?!\s*+->))
      | @\w++(?=\ (?:\w++\ )?constructor\b))
    """
    % _SOFT_KEYWORDS
)


def _tolerated(match: re.Match[bytes]) -> bytes:
    """A guard in `when` becomes one more condition, and a name that the parser takes for a keyword another name."""
    found = match[0]
    forms = {"unended": b";", "guard": b",  ", "name": found[:-1] + found[-1:].upper(), "idle": b" " * len(found)}
    return forms.get(match.lastgroup or "", found)


def in_older_syntax(source: bytes) -> bytes:
    return re.sub(_UNKNOWN_TO_PARSER, _tolerated, source, flags=re.VERBOSE | re.MULTILINE)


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
