"""From a file's bytes to its text."""

import math
import re
from io import IncrementalNewlineDecoder
from typing import Any

from charset_normalizer import from_bytes

from indexer.intake.sources.tree import Unreadable
from indexer.memo import remembered

# What editors save in. Rarer code pages only win by mistake.
_ENCODINGS = [
    *("ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "gb18030", "cp932", "cp949", "cp950"),
]
_ANY: dict[str, Any] = {"cp_isolation": _ENCODINGS}
_ASCII: dict[str, Any] = {"cp_isolation": ["ascii"], "steps": 1, "chunk_size": 16}  # There is nothing to weigh.
_CONTROL = "[\0-\x08\x0e-\x1a\x1c-\x1f]"


@remembered
def decode(data: bytes) -> str:
    """Raises `Unreadable` for what is not text."""
    is_ascii = data.isascii() and b"\0" not in data
    # With a threshold, the library gives up on an encoding that fits over a few odd-looking comments.
    matches = from_bytes(data, threshold=math.inf, preemptive_behaviour=False, **(_ASCII if is_ascii else _ANY))
    # Bytes are not UTF-8 by chance, so that reading beats one that looks more like a language. UTF-16 has zeros.
    match = next((m for m in matches if "utf_8" in m.could_be_from_charset and b"\0" not in data), matches.best())
    text = "" if match is None else str(match)
    if match is None or ("\0" in text and len(re.findall(_CONTROL, text.rstrip("\0") or text)) > len(text) / 20):
        raise Unreadable("binary, not text")
    return with_plain_line_ends(text.lstrip("\ufeff"))


def with_plain_line_ends(text: str) -> str:
    return IncrementalNewlineDecoder(None, translate=True).decode(text, final=True) if "\r" in text else text
