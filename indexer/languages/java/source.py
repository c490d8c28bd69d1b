"""Where Java's compiler reads a file otherwise than the parser would."""

import re
from collections.abc import Iterator

from indexer.languages.grammar import Replacement

_ODD_SPACES = "\x00\x1a\x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000"
_INVISIBLE = "\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff"
_CONFLICT_MARKER = r"\n(?:<{7}|={7}|>{7}|\|{7})(?![<=>|]).*"
_ODD_SPACE, _INVISIBLE_CHARACTER = re.compile(f"[{_ODD_SPACES}]"), re.compile(f"[{_INVISIBLE}]")
_HIDDEN = re.compile(rf"\\\\|\\u+([0-9a-fA-F]{{4}})|[{_ODD_SPACES}{_INVISIBLE}]|{_CONFLICT_MARKER}")
_HIDDEN_SIGNS = ("\\u", "\x00", "\x1a", "<<<<<<<", "\n=======", ">>>>>>>", "|||||||")
"""ASCII text without any of these hides nothing, which is much quicker to see."""
_QUOTED = re.compile(
    rb'''//[^\n]*|/\*.*?\*/|"""(?:\\.|[^\\])*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'|"''', re.DOTALL
)


def hidden_characters(text: str) -> Iterator[Replacement]:
    if text.isascii() and not any(sign in text for sign in _HIDDEN_SIGNS):
        return
    for match in _HIDDEN.finditer(text):
        if match[0] != "\\\\":  # Matched so that its second half starts no escape.
            yield Replacement(*match.span(), _revealed(chr(int(match[1], 16)) if match[1] else match[0][0]))


def _revealed(character: str) -> str:
    if _INVISIBLE_CHARACTER.match(character):
        return ""
    return "\n" if character == "\r" else _ODD_SPACE.sub(" ", character)


def without_open_quotes(source: bytes) -> bytes:
    """The parser lets a string run over line ends, so one missing quote would swap code and strings from there on."""
    return _QUOTED.sub(lambda match: b" " if match[0] == b'"' else match[0], source)
