"""What is valid TypeScript although the parser rejects it."""

import re

from indexer.languages.javascript.source import without_bare_ampersands

_UNKNOWN_TO_PARSER = re.compile(
    rb"""
    (?<=export\ )type(?=\s*+\*)
    | (?<=import\ )defer(?=\s*+\*)
    | (?<=[<,])\s*+(?:in\s++out|in|out)(?=\s++[A-Z])     # The variance of a type parameter.
    """,
    re.VERBOSE,
)


def in_older_syntax(source: bytes) -> bytes:
    return _UNKNOWN_TO_PARSER.sub(lambda match: re.sub(rb"\S", b" ", match[0]), source)


def with_elements_in_older_syntax(source: bytes) -> bytes:
    return in_older_syntax(without_bare_ampersands(source))
