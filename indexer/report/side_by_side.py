"""One pair's evidence in two columns of a terminal."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import cache
from itertools import zip_longest
from typing import NamedTuple

from rich import box
from rich.console import Console, RenderableType
from rich.rule import Rule
from rich.table import Column, Table
from rich.text import Span as Styled
from rich.text import Text

from indexer.phrases import counted, percent
from indexer.report import appearance, first_page, wording
from indexer.report.classmates import Classmates
from indexer.report.escaping import for_one_line, for_terminal
from indexer.report.line_numbers import LineNumbers
from indexer.report.syntax import colours_of
from indexer.report.table import styled, unjudged
from indexer.results import Evidence, Fragment, Pair, Result, Side, Span

_STYLES = {"keyword": "magenta", "type": "cyan", "number": "yellow", "string": "green", "comment": "dim italic"}
_LINES_PER_MATCH = 200
_LINES_IN_ALL = 1_000
_QUOTES = 8
_CONTEXT = 120
_NAME = re.compile(r"[\w$]+")


class _Line(NamedTuple):
    number: str
    text: Text

    @property
    def is_aside(self) -> bool:
        """It has only comments and code that is not evidence."""
        dimmed = [span for span in self.text.spans if str(span.style).startswith("dim")]
        written = (at for at, character in enumerate(self.text.plain) if not character.isspace())
        return all(any(span.start <= at < span.end for span in dimmed) for at in written)


_BLANK = _Line("", Text())


def as_side_by_side(result: Result, console: Console) -> Iterator[str]:
    """One page that says what matters, then the rest as an appendix."""
    for pair in result.pairs:
        with console.capture() as capture:
            for part in _Comparison(result, pair).parts():
                console.print(part)
        yield re.sub(r" +\n", "\n", capture.get())
    for line in unjudged(result):
        yield styled(console, line)


class _Comparison:
    def __init__(self, result: Result, pair: Pair) -> None:
        self._result, self._pair, self._evidence = result, pair, result.evidence(pair)
        self._coloured = cache(_coloured)

    def parts(self) -> Iterator[RenderableType]:
        evidence, strongest = self._evidence, first_page.strongest(self._evidence)
        remaining = list(range(len(evidence.fragments)))
        yield from self._introduction()
        if len(strongest) > 1:
            yield from self._list_of(strongest)
        for place in strongest[:1]:
            rows = self._rows(evidence.fragments[place])
            if len(rows) > first_page.MATCH_LINES:
                telling = [rows[0], *(row for row in rows[1:] if not all(line.is_aside for line in row))]
                yield from self._match(place, telling[: first_page.MATCH_LINES])
                yield Text("The appendix has the whole match.")
            else:
                yield from self._match(place, rows)
                remaining.remove(place)
            yield from self._rest_of_class(evidence.fragments[place])
        if appendix := [*self._details(), *self._matches(remaining)]:
            yield Text()
            yield Rule("Appendix", style="none")
            yield from appendix

    def _introduction(self) -> Iterator[RenderableType]:
        pair, evidence = self._pair, self._evidence
        entries = {entry.name: entry for entry in self._result.submissions}
        a, b = entries[pair.a], entries[pair.b]
        yield Text(f"{wording.finding(pair, a, b)}: score {wording.score(pair.score)}.", "bold")
        if pair.flagged:
            yield Text(wording.CAUTION)
        yield Text()
        for side, other, name, coverage in (("A", "B", pair.a, pair.coverage_a), ("B", "A", pair.b, pair.coverage_b)):
            matched = "" if coverage is None else f": {percent(coverage)} is matched in {other}"
            yield Text.assemble((f"{side}  {for_one_line(name)}", "bold"), matched)
        if pair.coverage_a is not None and any(side.discounted for side in (evidence.a, evidence.b)):
            yield Text(wording.OWN_WORK)
        yield from _bullets("Review", wording.review_of(pair))
        yield from _bullets("Why", wording.reasons(evidence, a, b))
        yield from _bullets(appearance.TITLE, appearance.sentences(evidence))
        for title, quotes in self._quotes().items():
            yield from _bullets(title, _first(quotes, first_page.QUOTES))

    def _quotes(self) -> dict[str, tuple[str, ...]]:
        return {"Comments in both": self._evidence.shared_comments, "Strings in both": self._evidence.shared_strings}

    def _list_of(self, places: list[int]) -> Iterator[RenderableType]:
        evidence = self._evidence
        yield Text(f"\nThe strongest of {len(evidence.fragments):,} matches", "bold")
        table = Table("Match", box=None, header_style="none", pad_edge=False)
        for title in ("In A", "In B", "Likeness", "Size", *["Others"] * bool(evidence.others)):
            table.add_column(title, overflow="fold")
        for place in places:
            fragment = evidence.fragments[place]
            where = (Text(for_one_line(_start_of(side, span))) for side, span in self._sides(fragment))
            others = [f"{fragment.shared_by:,} of {evidence.others:,}"] * bool(evidence.others)
            table.add_row(str(place + 1), *where, fragment.likeness, _size(evidence, fragment), *others)
        yield table

    def _rest_of_class(self, fragment: Fragment) -> Iterator[RenderableType]:
        if not (rest := Classmates(self._result).at(self._pair, self._evidence, fragment)):
            return
        yield Text(f"\n{first_page.REST_OF_CLASS}", "bold")
        yield Text(rest.explanation)
        table = _table()
        for title in rest.passages:
            table.add_column(title, ratio=1, overflow="fold")
        table.add_row(*(Text(for_terminal(passage)) for passage in rest.passages.values()))
        yield table

    def _details(self) -> Iterator[RenderableType]:
        sides = (("A", self._evidence.a.shares), ("B", self._evidence.b.shares))
        files = [
            f"{side}: {percent(file.share)} of {file.path}"
            for side, shares in sides
            for file in shares[:_QUOTES]
            if len(shares) > 1
        ]
        yield from _bullets("Files", files)
        for title, quotes in self._quotes().items():
            yield from _bullets(f"More {title.lower()}", _first(quotes[first_page.QUOTES :], _QUOTES))

    def _matches(self, places: list[int]) -> Iterator[RenderableType]:
        room, fragments = _LINES_IN_ALL, self._evidence.fragments
        for place in places:
            if room <= 0:
                yield Text(f"\nMatches {place + 1:,} to {len(fragments):,} are not shown. --report shows everything.")
                return
            fragment = fragments[place]
            rows = self._rows(fragment)
            yield from self._match(place, rows)
            room -= len(rows)
            if max(span.last_line - span.first_line for span in (fragment.a, fragment.b)) >= _LINES_PER_MATCH:
                ends = f"line {fragment.a.last_line:,} of A and line {fragment.b.last_line:,} of B"
                yield Text(f"The match goes on to {ends}. --report shows everything.")

    def _match(self, place: int, rows: list[tuple[_Line, _Line]]) -> Iterator[RenderableType]:
        fragments = self._evidence.fragments
        yield _heading(self._evidence, fragments[place], f"Match {place + 1} of {len(fragments)}")
        table = _table()
        for letter, (side, span) in zip("AB", self._sides(fragments[place]), strict=True):
            table.add_column(letter, justify="right", style="dim", no_wrap=True)
            numbering = " (cell:line)" * bool(LineNumbers(side, span.path).cells)
            table.add_column(Text(for_one_line(span.path + numbering)), ratio=1, overflow="fold")
        for line_a, line_b in rows:
            table.add_row(*line_a, *line_b)
        yield table

    def _rows(self, fragment: Fragment) -> list[tuple[_Line, _Line]]:
        lines_a, lines_b = (
            _lines(
                side,
                span,
                {names[number] for names in fragment.renamed},
                self._coloured(side.texts[span.path], wording.language_of(side, span.path).name),
            )
            for number, (side, span) in enumerate(self._sides(fragment))
        )
        return list(_aligned(lines_a, lines_b))

    def _sides(self, fragment: Fragment) -> list[tuple[Side, Span]]:
        return [(self._evidence.a, fragment.a), (self._evidence.b, fragment.b)]


def _start_of(side: Side, span: Span) -> str:
    return f"{span.path.rpartition('/')[2]} {LineNumbers(side, span.path).in_margin(span.first_line)}"


def _table() -> Table:
    return Table(box=box.MINIMAL, expand=True, show_edge=False, pad_edge=False, header_style="none")


def _bullets(title: str, items: list[str]) -> Iterator[RenderableType]:
    if items:
        yield Text(f"\n{title}", "bold")
        bullets = Table.grid(Column(no_wrap=True), Column(overflow="fold"))
        for item in items:
            bullets.add_row("  - ", Text(for_one_line(item)))
        yield bullets


def _first(quotes: tuple[str, ...], most: int) -> list[str]:
    shown = [re.sub(r"\s*\n\s*", " ", quote)[:200] for quote in quotes[:most]]
    return shown + [f"and {len(quotes) - most:,} more"] * (len(quotes) > most)


def _size(evidence: Evidence, fragment: Fragment) -> str:
    return counted(fragment.tokens, "token" if wording.language_of(evidence.a, fragment.a.path).is_code else "word")


def _heading(evidence: Evidence, fragment: Fragment, title: str) -> Text:
    facts = ", ".join(filter(None, [fragment.likeness, _size(evidence, fragment), wording.rarity(fragment, evidence)]))
    heading = Text.assemble((f"\n{title}: ", "bold"), facts)
    if fragment.renamed:
        heading.append(for_terminal("\nRenamed: " + ", ".join(f"{old} -> {new}" for old, new in fragment.renamed)))
    return heading


def _coloured(text: str, language: str) -> list[Styled]:
    colours = colours_of(text, language)
    return [
        Styled(start, end, _STYLES[kind])
        for kind, edges in colours.items()
        for start, end in zip(edges[::2], edges[1::2], strict=True)
    ]


def _lines(side: Side, span: Span, renamed: set[str], colours: list[Styled]) -> list[_Line]:
    """Code is shown in whole lines, greyed outside the match. Prose is shown exactly, as a line is a paragraph."""
    source = side.texts[span.path]
    context = _CONTEXT if wording.language_of(side, span.path).is_code else 0
    start = max(source.rfind("\n", 0, span.start) + 1, span.start - context)
    rest_of_line = source[span.end - 1 : span.end + context].partition("\n")[0][1:]
    shown = "\n".join((source[start : span.end] + rest_of_line).split("\n", _LINES_PER_MATCH)[:_LINES_PER_MATCH])
    end = start + len(shown)
    greyed = [Styled(grey.start, grey.end, "dim") for grey, _ in side.discounted if grey.path == span.path]
    styles = [Styled(start, span.start, "dim"), Styled(span.end, end, "dim"), *colours, *greyed]
    text = Text(_same_length_safe(shown))
    for style in styles:
        if style.start < end and style.end > start:
            text.stylize(style.style, max(style.start - start, 0), min(style.end, end) - start)
    for name in _NAME.finditer(shown):
        if name[0] in renamed:
            text.stylize("bold underline", *name.span())
    lines = list(text.split("\n", allow_blank=True))
    for line in lines:
        line.expand_tabs(4)
        line.rstrip()
    indent = min((len(line) - len(line.plain.lstrip()) for line in lines if line), default=0)
    margin = LineNumbers(side, span.path).in_margin
    return [_Line(margin(number), line[indent:]) for number, line in enumerate(lines, span.first_line) if line]


def _same_length_safe(text: str) -> str:
    """Each control character becomes one visible character, so that offsets hold."""
    if for_terminal(text) == text:
        return text
    return "".join(" " if each == "\r" else each if for_terminal(each) == each else "\ufffd" for each in text)


def _aligned(lines_a: list[_Line], lines_b: list[_Line]) -> Iterator[tuple[_Line, _Line]]:
    """Lines of the same shape face each other."""
    a, b = (["".join(_NAME.sub("x", line.text.plain).split()) for line in lines] for lines in (lines_a, lines_b))
    for _, start_a, end_a, start_b, end_b in SequenceMatcher(None, a, b, autojunk=False).get_opcodes():
        yield from zip_longest(lines_a[start_a:end_a], lines_b[start_b:end_b], fillvalue=_BLANK)
