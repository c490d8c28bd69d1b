"""Rewrites a pair's evidence, and moves every span with its text.

Records are built field by field, so that one added later is absent here until someone decides how it is shown.
"""

from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from indexer.report.privacy.shown_text import Form, ShownText
from indexer.report.wording import language_of
from indexer.results import Appearance, Evidence, FileShare, Fragment, Side, Span, in_order_of_matches


class Edit(NamedTuple):
    start: int
    end: int
    replacement: str


class Rewritten:
    """Of edits that overlap, the first and longest wins. None may add or remove a line break."""

    def __init__(self, text: str, edits: Iterable[Edit]) -> None:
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

    def moved(self, start: int, end: int) -> tuple[int, int]:
        """A stretch that holds part of a replaced word holds all of its replacement."""
        return self._moved(start, is_end=False), self._moved(end, is_end=True)

    def _moved(self, offset: int, *, is_end: bool) -> int:
        number = bisect_right(self._edits, offset - 1, key=lambda edit: edit.start) - 1
        if number < 0:
            return offset
        edit = self._edits[number]
        if offset < edit.end and not is_end:
            return self._new_starts[number]
        return self._new_starts[number] + len(edit.replacement) + max(offset - edit.end, 0)


class Rewriter(ABC):
    def __init__(self) -> None:
        self._done: dict[tuple[str, Form, str], Rewritten] = {}

    @abstractmethod
    def edits(self, passage: ShownText) -> Iterable[Edit]: ...

    def text(self, text: str, form: Form = Form.SENTENCES, language: str = "") -> str:
        return self._rewritten(text, form, language).text

    def appearance(self, appearance: Appearance) -> Appearance | None:
        """A commit's id or time can lead to its repository."""
        return None

    def paths(self, paths: Iterable[str]) -> dict[str, str]:
        """The new path for each old one. Files that differed only in a name stay distinct."""
        taken: dict[str, str] = {}
        for path in paths:
            wanted = candidate = self.path(path)
            number = 1
            while candidate in taken:
                number += 1
                candidate = f"{number}/{wanted}"
            taken[candidate] = path
        return {path: new for new, path in taken.items()}

    def path(self, path: str) -> str:
        return self.text(path, Form.PATH)

    def evidence(self, evidence: Evidence, reasons: Iterable[str]) -> Evidence:
        side_a, moved_a = self._side(evidence.a)
        side_b, moved_b = self._side(evidence.b)
        fragments = tuple(
            Fragment(
                a=moved_a(fragment.a),
                b=moved_b(fragment.b),
                likeness=fragment.likeness,
                tokens=fragment.tokens,
                shared_by=fragment.shared_by,
                renamed=tuple(
                    (self.text(old, Form.IDENTIFIER), self.text(new, Form.IDENTIFIER)) for old, new in fragment.renamed
                ),
            )
            for fragment in evidence.fragments
        )
        return Evidence(
            a=side_a,
            b=side_b,
            fragments=fragments,
            shared_comments=tuple(map(self.text, evidence.shared_comments)),
            shared_strings=tuple(map(self.text, evidence.shared_strings)),
            reasons=tuple(reasons),
            others=evidence.others,
        )

    def _rewritten(self, text: str, form: Form, language: str) -> Rewritten:
        if (text, form, language) not in self._done:
            passage = ShownText(text, form, language)
            ours = set(passage.cell_numbers)
            edits = (edit for edit in self.edits(passage) if (edit.start, edit.end) not in ours)
            self._done[text, form, language] = Rewritten(text, edits)
        return self._done[text, form, language]

    def _side(self, side: Side) -> tuple[Side, Callable[[Span], Span]]:
        paths = self.paths(side.texts)
        languages = {path: language_of(side, path) for path in paths}
        files = {
            path: self._rewritten(side.texts[path], Form.CODE if language.is_code else Form.SENTENCES, language.name)
            for path, language in languages.items()
        }

        def moved(span: Span) -> Span:
            start, end = files[span.path].moved(span.start, span.end)
            return Span(paths[span.path], start, end, span.first_line, span.last_line)

        texts = {paths[path]: file.text for path, file in files.items()}
        return Side(
            texts=texts,
            discounted=tuple((moved(span), why) for span, why in side.discounted),
            shares=moved_shares(side.shares, paths),
            languages={paths[path]: language for path, language in side.languages.items()},
            appearance=side.appearance and self.appearance(side.appearance),
        ), moved


def moved_shares(shares: Iterable[FileShare], paths: Mapping[str, str]) -> tuple[FileShare, ...]:
    """Ties go by the new paths: the old ones' order could give a name away."""
    return in_order_of_matches(FileShare(paths[file.path], file.tokens, file.share) for file in shares)
