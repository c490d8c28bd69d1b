"""A piece of someone's text, and where in it people write sentences or sign their work."""

import re
from bisect import bisect_right
from enum import Enum, auto
from functools import cached_property

from indexer.languages.registry import CODE
from indexer.report.syntax import colours_of

_LABEL = (
    r"authors?|(?:student|full|user|first|last)[ _]?name|student(?:[ _]?(?:id|number|no\.?))?|names?|partners?|login|id"
)
EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+")
SIGNATURE = re.compile(
    r"(?:@authors?\b:?|\b(?:created|written|submitted|coded|made) by\b:?"
    rf"|(?:^[ \t*#]*|/[/*]{{1,3}}[ \t]*)(?:{_LABEL})[ \t]*:)"
    r"[ \t]*(?P<signed>\w(?:(?!\*/)[^\r\n\"])*)"
    r"|(?:/home/|[/\\]Users[/\\]+)(?P<home>[\w.-]+)"
    rf"|(?P<email>{EMAIL.pattern})",
    re.IGNORECASE | re.MULTILINE,
)
_SIGNATURE_HINTS = ("@", " by", ":", "/home/", "users")


def may_be_signed(line: str) -> bool:
    """Much quicker than `SIGNATURE`, which most lines need not be searched for."""
    return any(map(line.lower().__contains__, _SIGNATURE_HINTS))


class Form(Enum):
    CODE = auto()
    IDENTIFIER = auto()
    SENTENCES = auto()
    """Prose, a comment, a string or a note."""
    PATH = auto()


class ShownText:
    def __init__(self, text: str, form: Form) -> None:
        self.text, self.form = text, form

    def in_sentence(self, offset: int) -> bool:
        return self.form is Form.SENTENCES or (self.form is Form.CODE and bool(self._comments_and_strings[offset]))

    def in_signature(self, offset: int) -> bool:
        place = bisect_right(self.signatures, offset, key=lambda span: span[0])
        return place > 0 and offset < self.signatures[place - 1][1]

    def line_around(self, start: int, end: int) -> tuple[str, str]:
        """What stands on the line before and after a stretch, as far as a reader would look."""
        return self.text[max(start - 200, 0) : start].rpartition("\n")[2], self.text[end : end + 200].partition("\n")[0]

    @cached_property
    def signatures(self) -> list[tuple[int, int]]:
        """Author lines, e-mail addresses and home folders, where even an everyday word is a name."""
        spans, at = [], 0
        for line in self.text.split("\n"):
            for found in SIGNATURE.finditer(line) if may_be_signed(line) else ():
                start, end = found.span(found.lastgroup or 0)
                if self.form is Form.PATH or self.in_sentence(at + start):
                    spans.append((at + start, at + start + len(line[start:end].rstrip())))
            at += len(line) + 1
        return spans

    @cached_property
    def _comments_and_strings(self) -> bytearray:
        colours = colours_of(self.text, CODE[0].name)
        if not colours:  # It cannot be parsed, so a name may be anywhere.
            return bytearray(b"\1" * len(self.text))
        edges = colours.get("comment", []) + colours.get("string", [])
        marks = bytearray(len(self.text))
        for start, end in zip(edges[::2], edges[1::2], strict=True):
            marks[start:end] = b"\1" * (end - start)
        return marks
