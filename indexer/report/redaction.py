"""Takes names out of a pair's evidence, and moves every span with the text."""

import re
from bisect import bisect_right
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from indexer.intake.files.names import is_prose
from indexer.report.names import Mention, Names
from indexer.report.syntax import colours_of
from indexer.results import Evidence, Side, Span

_EMAIL = r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+"
_LABEL = r"authors?|(?:student|full|user)[ _]?name|student(?:[ _]?(?:id|number|no\.?))?|name|partners?|login|id"
_SIGNATURE = re.compile(
    rf"(?:@authors?\b:?|\b(?:created|written|submitted|coded) by\b:?|(?:^[ \t*#]*|/[/*]+[ \t]*)(?:{_LABEL})[ \t]*:)"
    rf"[ \t]*(?P<signed>\w(?:(?!\*/)[^\r\n\"])*?)(?=[ \t]*(?:\*/|[\r\"]|$))"
    rf"|(?:/home/|[/\\]Users[/\\]+)(?P<home>[\w.-]+)|(?P<email>{_EMAIL})",
    re.IGNORECASE | re.MULTILINE,
)
_PACKAGE = re.compile(r"^[ \t]*(?:package|import(?![ \t]+(?:static[ \t]+)?javax?\.))[ \t].*", re.MULTILINE)
_QUOTED = re.compile(r'".*"|“.*”|`.*`')
REMOVED = "[removed]"


class Edit(NamedTuple):
    start: int
    end: int
    replacement: str


class Rewritten:
    def __init__(self, text: str, edits: list[Edit]) -> None:
        self._edits: list[Edit] = []
        self._new_starts: list[int] = []
        pieces, reached, shift = [], 0, 0
        for edit in sorted(edits, key=lambda edit: (edit.start, -edit.end)):
            if edit.end <= reached:
                continue
            edit = edit._replace(start=max(edit.start, reached))
            pieces += [text[reached : edit.start], edit.replacement]
            self._edits.append(edit)
            self._new_starts.append(edit.start + shift)
            shift += len(edit.replacement) - (edit.end - edit.start)
            reached = edit.end
        self.text = "".join(pieces) + text[reached:]

    def moved(self, offset: int) -> int:
        number = bisect_right(self._edits, offset - 1, key=lambda edit: edit.start) - 1
        if number < 0:
            return offset
        edit = self._edits[number]
        return self._new_starts[number] + len(edit.replacement) + max(offset - edit.end, 0)


class Redactor:
    """`stand_in` gives the text to put for a mention, given the pair's two entries; None leaves the name."""

    def __init__(
        self, names: Names, stand_in: Callable[[Mention, Collection[str]], str | None], *, signatures: bool
    ) -> None:
        self._names = names
        self._stand_in = stand_in
        self._signatures = signatures

    def words(self, text: str, own: Collection[str] = ()) -> str:
        """For a comment, a note or a path."""
        return Rewritten(text, list(self.edits(text, own, code=False))).text

    def code(self, text: str, own: Collection[str]) -> str:
        return Rewritten(text, list(self.edits(text, own, code=True))).text

    def sentence(self, text: str, own: Collection[str] = ()) -> str:
        """For our own sentences, whose everyday words stay."""
        edits = [self._edit(mention, own) for mention in self._names.mentions(text) if not mention.ordinary]
        return Rewritten(text, [*filter(None, edits)]).text

    def edits(self, text: str, own: Collection[str], *, code: bool) -> Iterator[Edit]:
        mentions = [mention for mention in self._names.mentions(text) if self._stand_in(mention, own) is not None]
        signatures = list(_SIGNATURE.finditer(text)) if self._signatures else []
        if not mentions and not signatures:
            return
        free_text = _free_text(text) if code else None
        for signature in signatures:
            start, end = signature.span(signature.lastgroup or 0)
            if free_text is None or free_text[start]:
                named = (self._stand_in(mention, own) for mention in mentions if start <= mention.start < end)
                yield Edit(start, end, ", ".join(dict.fromkeys(filter(None, named))) or REMOVED)
        for mention in mentions:
            # In code, one word of a name counts only if it is an author's own: a class has a Hill and a Bell.
            certain = not mention.ordinary and (mention.whole or any(bearer in own for bearer in mention.bearers))
            if (certain or free_text is None or free_text[mention.start]) and (edit := self._edit(mention, own)):
                yield edit

    def _edit(self, mention: Mention, own: Collection[str]) -> Edit | None:
        stand_in = self._stand_in(mention, own)
        return None if stand_in is None else Edit(mention.start, mention.end, stand_in)

    def evidence(self, evidence: Evidence, own: Collection[str], paths: Mapping[str, str] | None = None) -> Evidence:
        """`paths` gives the new name of any path that is replaced whole."""
        side_a, moved_a = self._side(evidence.a, own, paths or {})
        side_b, moved_b = self._side(evidence.b, own, paths or {})
        fragments = tuple(
            replace(
                fragment,
                a=moved_a(fragment.a),
                b=moved_b(fragment.b),
                renamed=tuple((self.code(old, own), self.code(new, own)) for old, new in fragment.renamed),
            )
            for fragment in evidence.fragments
        )
        return Evidence(
            side_a,
            side_b,
            fragments,
            tuple(self.words(comment, own) for comment in evidence.shared_comments),
            tuple(self.words(string, own) for string in evidence.shared_strings),
            tuple(_QUOTED.sub(lambda quote: self.words(quote[0], own), reason) for reason in evidence.reasons),
        )

    def paths(self, paths: Collection[str], own: Collection[str], whole: Mapping[str, str]) -> dict[str, str]:
        """Files that differed only in a name stay distinct."""
        taken: dict[str, str] = {}
        for path in paths:
            wanted = candidate = whole.get(path) or self.path(path, own)
            number = 1
            while candidate in taken:
                number += 1
                candidate = f"{number}/{wanted}"
            taken[candidate] = path
        return {path: new for new, path in taken.items()}

    def path(self, path: str, own: Collection[str]) -> str:
        stem, suffix = split_suffix(path)
        return self.words(stem, own) + suffix

    def _side(self, side: Side, own: Collection[str], whole: Mapping[str, str]) -> tuple[Side, Callable[[Span], Span]]:
        paths = self.paths(side.texts, own, whole)
        files = {
            path: Rewritten(text, list(self.edits(text, own, code=not is_prose(path))))
            for path, text in side.texts.items()
        }

        def moved(span: Span) -> Span:
            file = files[span.path]
            return replace(span, path=paths[span.path], start=file.moved(span.start), end=file.moved(span.end))

        texts = {paths[path]: file.text for path, file in files.items()}
        return Side(texts, tuple((moved(span), why) for span, why in side.discounted)), moved


def split_suffix(path: str) -> tuple[str, str]:
    """Only a known ending counts: in `ann.lee`, "lee" is no file type."""
    suffix = re.search(r"(?i)(\.(java|class|txt|md|pdf|docx?|zip|7z|rar|jar|tar|gz|tgz|py))*$", path)
    start = suffix.start() if suffix else len(path)
    return path[:start], path[start:]


def _free_text(code: str) -> bytearray | None:
    """Marks the characters of comments, strings and package names. None if the code cannot be told from them."""
    colours = colours_of(code)
    if not colours:
        return None
    edges = colours.get("comment", []) + colours.get("string", [])
    marks = bytearray(len(code))
    for start, end in (*zip(edges[::2], edges[1::2], strict=True), *(line.span() for line in _PACKAGE.finditer(code))):
        marks[start:end] = b"\1" * (end - start)
    return marks
