"""A piece of someone's text, and where in it people write sentences or sign their work."""

import re
from bisect import bisect_right
from enum import Enum, auto
from functools import cached_property

from indexer.analysis.lexemes import LexemeKind, lexemes
from indexer.intake.files.conventions import cells_of
from indexer.report.syntax import colours_of

_LABEL = (
    r"authors?|(?:student|full|user|first|last)[ _]?name|student(?:[ _]?(?:id|number|no\.?))?|names?|partners?|login|id"
)
COMMENT_MARK = r"/[/*]|\(\*|\{-|--|[#;%!]|\"{3}|'{3}|\bREM\b"
"""How a comment begins, in any language."""
EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+")
SIGNATURE = re.compile(
    r"(?:@authors?\b:?|\b(?:created|written|submitted|coded|made) by\b:?"
    r"|\b_*(?:authors?|student_?(?:name|id))_* *(?:=|<-|:=) *[\"']"
    rf"|(?:^[ \t*#']*|(?:{COMMENT_MARK})[ \t*/|#-]{{0,9}})(?:{_LABEL})[ \t]*:(?!(?-i: *(?:the|an?) )))"
    r"[ \t]*(?P<signed>\w(?:(?!\*/)[^\r\n\"])*)"
    r"|(?:/home/|[/\\]Users[/\\]+)(?P<home>[\w.-]+)"
    rf"|(?P<email>{EMAIL.pattern})",
    re.IGNORECASE | re.MULTILINE,
)
_SIGNATURE_HINTS = ("@", " by", ":", "/home/", "users", "author", "student")
_WORDED = (LexemeKind.COMMENT, LexemeKind.LITERAL)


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
    def __init__(self, text: str, form: Form, language: str = "") -> None:
        """Code needs the name of its language."""
        self.text, self.form, self.language = text, form, language

    def in_sentence(self, offset: int) -> bool:
        return self.form is Form.SENTENCES or (self.form is Form.CODE and bool(self._sentences[offset]))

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
    def cell_numbers(self) -> list[tuple[int, int]]:
        """They are ours, and the page reads them."""
        if self.form is not Form.CODE or not (cells := cells_of(self.text)):
            return []
        line_ends = [found.start() for found in re.finditer("\n", self.text)]
        ends = ((line_ends[line - 2], f" {cell}") for line, cell in cells if line > 1)
        return [(end - len(number) + 1, end) for end, number in ends if self.text.endswith(number, 0, end)]

    @cached_property
    def _sentences(self) -> bytearray:
        """All but the names, keywords and numbers of code. So also shell lines, markup and what a macro hides."""
        marks = bytearray(b"\1" * len(self.text))
        if not (colours := colours_of(self.text, self.language)):  # It cannot be parsed, so a name may be anywhere.
            return marks
        found = lexemes(self.text, self.language)
        for start, end, kind in zip(found.start.tolist(), found.stop.tolist(), found.kind.tolist(), strict=True):
            is_number = kind == LexemeKind.LITERAL and self.text[start : start + 1].isdecimal()
            if (is_number or kind not in _WORDED) and " " not in self.text[start:end]:
                marks[start:end] = bytes(end - start)
        edges = colours.get("comment", []) + colours.get("string", [])  # Commented-out code is among them.
        for start, end in zip(edges[::2], edges[1::2], strict=True):
            marks[start:end] = b"\1" * (end - start)
        return marks
