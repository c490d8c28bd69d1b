"""What is valid Go although the parser rejects it, and what comments look like."""

import re

from indexer.languages.braced_comments import braced_comments

_NEW_OF_A_VALUE = re.compile(rb"""\bnew(?=\((?:[-\d"'`!&]|(?!func\b|struct\b|chan\b|interface\b)[\w.]++[-+*/ ({]))""")


def in_older_syntax(source: bytes) -> bytes:
    """Since Go 1.26, `new` takes a value as well as a type. That becomes an ordinary call."""
    return _NEW_OF_A_VALUE.sub(b"New", source)


_IN_FUNCTION = (b"func f() {", b"}")
COMMENTS = braced_comments(
    keywords="var const return defer go",
    documentation=b"/**",
    statement_end=b"(",
    surroundings={"source_file": (b"", b""), "block": _IN_FUNCTION, "statement_list": _IN_FUNCTION},
)
