"""Where Rust's compiler reads a file otherwise than the parser would."""

import re
from collections.abc import Iterator

from indexer.languages.braced_comments import braced_comments
from indexer.languages.grammar import Replacement

_TAKE_EXPRESSIONS = (
    "e?print(?:ln)?|write(?:ln)?|format(?:_args)?|panic|todo|unimplemented|unreachable|dbg"
    "|(?:debug_)?assert(?:_eq|_ne)?"
)
_MACRO = re.compile(
    rf"""
    \b(?P<list>(?:(?:std|alloc)::)?vec\s*+!)(?=\s*+\[)
    | \b(?:{_TAKE_EXPRESSIONS})\s*+(?P<mark>!)\s*+\(
      (?:[^"();]{{0,80}}+"(?P<text>(?:\\.|[^"\\])*+)"(?=\s*+[,)]))?
    """,
    re.VERBOSE | re.DOTALL,
)
_NAMED_IN_TEXT = re.compile(r"\{\{|\{([^\W\d]\w*+)(?=[:}])")


def macros_as_calls(text: str) -> Iterator[Replacement]:
    """The parser gives a macro's arguments no structure. So `println!("{a}")` becomes `println("{}", a)`."""
    for macro in _MACRO.finditer(text):
        yield Replacement(*macro.span("list" if macro["list"] else "mark"), "")
        if macro["text"] and (
            names := [name for name in _NAMED_IN_TEXT.finditer(text, *macro.span("text")) if name[1]]
        ):
            yield from (Replacement(*name.span(1), "") for name in names)
            arguments = "".join(f", {name[1]}" for name in names)
            yield Replacement(macro.end(), macro.end() + 1, arguments + text[macro.end()])


_UNKNOWN_TO_PARSER = re.compile(rb"\bsafe(?=\s++(?:fn|static)\b)")


def in_older_syntax(source: bytes) -> bytes:
    return _UNKNOWN_TO_PARSER.sub(b"    ", source)


_IN_FUNCTION = (b"fn f() {", b"}")
COMMENTS = braced_comments(
    keywords="let return pub fn use",
    documentation=b"/**",
    statement_end=b"(",
    surroundings={"source_file": (b"", b""), "block": _IN_FUNCTION, "declaration_list": (b"impl A {", b"}")},
)
