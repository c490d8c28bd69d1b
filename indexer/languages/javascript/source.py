"""What comments look like, and what is valid although the parsers reject it."""

import re

from indexer.languages.braced_comments import braced_comments

_BARE_AMPERSAND = re.compile(rb"(?<!&)&(?!&|#?\w+;)")
_NEWER_WORDS = re.compile(
    rb"""
    (?<=export\ )type(?=\s*+\*)
    | (?<=import\ )defer(?=\s*+\*)
    | \baccessor(?=\ [\w\#])
    | (?<=["']\ )with\ ?\{[^{}\n]*+\}
    | (?<=[<,])\ ?(?:in\ out|in|out)(?=\ [A-Z])     # The variance of a type parameter.
    """,
    re.VERBOSE,
)
_IMPORTED_TYPE = re.compile(rb"""(?<=typeof )import\(["'][^()\n]*+\)|\bimport\(["'][^()\n]*+\)(?=\.[A-Z])""")


def in_older_syntax(source: bytes) -> bytes:
    """In JSX, the parsers also take each `&` for the start of an entity. A `|` can stand wherever that can."""
    if b"</" in source or b"/>" in source:
        source = _BARE_AMPERSAND.sub(b"|", source)
    source = _NEWER_WORDS.sub(lambda match: b" " * len(match[0]), source)
    return _IMPORTED_TYPE.sub(lambda match: b"_" * len(match[0]), source).replace(b"for (using ", b"for (const ")


_ANYWHERE = (b"async function f() {", b"}")
COMMENTS = braced_comments(
    keywords="const let var return throw await export import",
    documentation=b"/**",
    statement_end=b"(",
    surroundings={
        "program": (b"", b""),
        "statement_block": _ANYWHERE,
        "switch_body": (b"switch (a) { case 0:", b"}"),
        "switch_case": _ANYWHERE,
        "class_body": (b"class A {", b"}"),
    },
)
