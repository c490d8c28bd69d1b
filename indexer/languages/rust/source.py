"""Where Rust's compiler reads a file otherwise than the parser would."""

import re
from collections.abc import Iterator

from indexer.languages.braced_comments import braced_comments
from indexer.languages.grammar import Replacement

TAKE_EXPRESSIONS = (
    "e?print(?:ln)?|write(?:ln)?|format(?:_args)?|panic|todo|unimplemented|unreachable|dbg"
    "|(?:debug_)?assert(?:_eq|_ne)?"
)
_LONGEST_NAME = len("debug_assert_eq")
_NAME = re.compile(rf"\b(?:(?P<list>(?:(?:std|alloc)::)?vec)|{TAKE_EXPRESSIONS})\Z")
_MARK = re.compile(r"!\s*+[(\[]")
_FORMAT = re.compile(r"""[^"();]{0,80}+"(?P<text>(?:\\.|[^"\\])*+)"(?=\s*+[,)])""", re.DOTALL)
_NAMED_IN_TEXT = re.compile(r"\{\{|\{([^\W\d]\w*+)(?=[:}])")


def macros_as_calls(text: str) -> Iterator[Replacement]:
    """The parser gives a macro's arguments no structure. So `println!("{a}")` becomes `println("{}", a)`."""
    done = 0
    for mark in _MARK.finditer(text):  # It is found far faster than a name.
        if mark.start() < done:
            continue
        name_end = done + len(text[done : mark.start()].rstrip())
        name, done = _NAME.search(text, max(done, name_end - _LONGEST_NAME), name_end), mark.end()
        if not name or bool(name["list"]) != mark[0].endswith("["):
            continue
        yield Replacement(name.start() if name["list"] else mark.start(), mark.start() + 1, "")
        if not name["list"] and (format_text := _FORMAT.match(text, done)):
            done = format_text.end()
            if names := [each for each in _NAMED_IN_TEXT.finditer(text, *format_text.span("text")) if each[1]]:
                yield from (Replacement(*each.span(1), "") for each in names)
                yield Replacement(done, done + 1, "".join(f", {each[1]}" for each in names) + text[done])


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
