"""From a file's bytes to its text."""

import re

from charset_normalizer import from_bytes

from indexer.intake.sources.tree import Unreadable

# What editors save in. Rarer code pages only win by mistake. The list slows each call, so ASCII goes without.
_ENCODINGS = [
    *("ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "gb18030", "cp932", "cp949", "cp950"),
]
# The library's default gives up on a whole file over a few garbled comments.
_MOST_MESS = 1.0
_CONTROL = re.compile("[\0-\x08\x0e-\x1a\x1c-\x1f]")


def decode(data: bytes) -> str:
    """Raises `Unreadable` for what is not text."""
    match = from_bytes(
        data, cp_isolation=None if data.isascii() else _ENCODINGS, threshold=_MOST_MESS, preemptive_behaviour=False
    ).best()
    text = "" if match is None else str(match)
    if match is None or ("\0" in text and len(_CONTROL.findall(text.rstrip("\0") or text)) > len(text) / 20):
        raise Unreadable("binary, not text")
    return with_plain_line_ends(text.lstrip("\ufeff"))


def with_plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
