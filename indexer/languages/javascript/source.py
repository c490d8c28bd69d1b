"""What comments look like, and what is valid although the parsers reject it."""

import re

from indexer.languages.braced_comments import braced_comments

_AMPERSAND_IN_TEXT = re.compile(
    rb"""
    (?<=\w=)(?:"[^"\n]*+"|'[^'\n]*+')           # An attribute's value.
    | (?<=[\w"'}/]>)[^<>{}=()]*+(?=[<{])        # An element's text.
    | (?<=\})[^<>{}=();]*+(?=</|<br)
    """,
    re.VERBOSE,
)


def without_bare_ampersands(source: bytes) -> bytes:
    """In JSX, the parsers take each `&` for the start of an entity."""
    return _AMPERSAND_IN_TEXT.sub(lambda match: re.sub(rb"(?<!&)&(?!&|#?\w+;)", b"+", match[0]), source)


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
