"""Conditional compilation, and what comments look like."""

import re
from collections.abc import Iterator

from indexer.languages.braced_comments import braced_comments
from indexer.languages.grammar import Replacement

_DIRECTIVE = re.compile(r"^[ \t]*+(#)[ \t]*+(?:if|elif|else|endif)\b", re.MULTILINE)
_OTHER_BRANCH = re.compile(rb"//#[ \t]*+(?:elif|else|if[ \t]++false)\b.*?(?=//#[ \t]*+(?:endif|else\b))", re.DOTALL)


def all_branches(text: str) -> Iterator[Replacement]:
    """The parser reads only the first branch of an `#if`, so the directives become comments."""
    if "endif" in text:
        yield from (Replacement(*directive.span(1), "//#") for directive in _DIRECTIVE.finditer(text))


def without_other_branches(source: bytes) -> bytes:
    """For branches that cannot stand one after the other, such as two heads of one method."""
    return _OTHER_BRANCH.sub(lambda branch: re.sub(rb"[^\n]", b" ", branch[0]), source)


_IN_METHOD = (b"class A { A() {", b"}}")
COMMENTS = braced_comments(
    keywords="public private protected internal static class struct void var return throw await new using",
    documentation=b"///",
    statement_end=b";",
    surroundings={
        "compilation_unit": (b"", b""),
        "file_scoped_namespace_declaration": (b"", b""),
        "block": _IN_METHOD,
        "switch_section": _IN_METHOD,
        "switch_body": (b"switch (a) { case 0:", b"}"),
        "declaration_list": (b"class A {", b"}"),
    },
)
