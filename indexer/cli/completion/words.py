"""The words of a command that is still being typed."""

import re
import shlex
from contextlib import suppress

_CURSOR = "\0"


def words_in(line: str) -> tuple[list[str], str]:
    """Unquoted; the last is being typed, and may be empty. With the quote that is open in it."""
    for quote in ("", "'", '"'):
        with suppress(ValueError):
            *before, last = shlex.split(line + _CURSOR + quote)
            return [*before, last.removesuffix(_CURSOR)], quote
    raise AssertionError("One of the quotes closes any line.")


def for_bash(candidate: str, word: str, replacing: str, quote: str) -> str:
    """Bash inserts it as it is, and only after the last quote, colon or equals sign of the word."""
    rest = candidate[len(word) - len(words_in(quote + replacing)[0][-1]) :]
    if quote == "'":
        return rest.replace("'", "'\\''") + quote
    if quote == '"':
        return re.sub(r'["$`\\]', r"\\\g<0>", rest).replace("!", '"\\!"') + quote
    return re.sub(r"[^\w@%+=:,./-]", r"\\\g<0>", rest)
