"""One pair's evidence in two columns of a terminal."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import cache
from itertools import chain, zip_longest
from typing import NamedTuple

from rich import box
from rich.console import Console, RenderableType
from rich.table import Column, Table
from rich.text import Span as Styled
from rich.text import Text

from indexer.phrases import counted, percent
from indexer.report import wording
from indexer.report.escaping import for_one_line, for_terminal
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


_BLANK = _Line("", Text())


def as_side_by_side(result: Result, console: Console) -> Iterator[str]:
    for pair in result.pairs:
        evidence = result.evidence(pair)
        with console.capture() as capture:
            for part in chain(_introduction(result, pair, evidence), _matches(evidence)):
                console.print(part)
        yield re.sub(r" +\n", "\n", capture.get())
    for line in unjudged(result):
        yield styled(console, line)


def _introduction(result: Result, pair: Pair, evidence: Evidence) -> Iterator[RenderableType]:
    entries = {entry.name: entry for entry in result.submissions}
    a, b = entries[pair.a], entries[pair.b]
    yield Text(f"{wording.finding(pair, a, b)}: score {wording.score(pair.score)}.", "bold")
    if pair.flagged:
        yield Text(wording.CAUTION)
    yield Text()
    for side, other, name, coverage in (("A", "B", pair.a, pair.coverage_a), ("B", "A", pair.b, pair.coverage_b)):
        matched = "" if coverage is None else f": {percent(coverage)} is matched in {other}"
        yield Text.assemble((f"{side}  {for_one_line(name)}", "bold"), matched)
    sections = {
        "Review": wording.review_of(pair),
        "Why": [*evidence.reasons, *filter(None, [wording.precedence(a, b)])],
        "Files": [
            f"{name}: {percent(file.share)} of {file.path}"
            for name, side in (("A", evidence.a), ("B", evidence.b))
            for file in side.shares[:_QUOTES]
            if len(side.shares) > 1
        ],
        "Comments in both": _first(evidence.shared_comments),
        "Strings in both": _first(evidence.shared_strings),
    }
    for title, items in sections.items():
        if items:
            yield Text(f"\n{title}", "bold")
            bullets = Table.grid(Column(no_wrap=True), Column(overflow="fold"))
            for item in items:
                bullets.add_row("  - ", Text(for_one_line(item)))
            yield bullets


def _first(quotes: tuple[str, ...]) -> list[str]:
    shown = [re.sub(r"\s*\n\s*", " ", quote)[:200] for quote in quotes[:_QUOTES]]
    return shown + [f"and {len(quotes) - _QUOTES:,} more"] * (len(quotes) > _QUOTES)


def _matches(evidence: Evidence) -> Iterator[RenderableType]:
    coloured = cache(_coloured)
    room = _LINES_IN_ALL
    for number, fragment in enumerate(evidence.fragments, 1):
        if room <= 0:
            yield Text(f"\nMatches {number:,} to {len(evidence.fragments):,} are not shown. --report shows everything.")
            return
        yield _heading(evidence, fragment, f"Match {number} of {len(evidence.fragments)}")
        lines_a, lines_b = (
            _lines(side, span, names, coloured(side.texts[span.path], wording.language_of(side, span.path).name))
            for side, span, names in (
                (evidence.a, fragment.a, {old for old, _ in fragment.renamed}),
                (evidence.b, fragment.b, {new for _, new in fragment.renamed}),
            )
        )
        table = Table(box=box.MINIMAL, expand=True, show_edge=False, pad_edge=False, header_style="none")
        for side, span in (("A", fragment.a), ("B", fragment.b)):
            table.add_column(side, justify="right", style="dim", no_wrap=True)
            table.add_column(Text(for_one_line(span.path)), ratio=1, overflow="fold")
        for line_a, line_b in _aligned(lines_a, lines_b):
            table.add_row(*line_a, *line_b)
        yield table
        room -= table.row_count
        if max(span.last_line - span.first_line for span in (fragment.a, fragment.b)) >= _LINES_PER_MATCH:
            ends = f"line {fragment.a.last_line:,} of A and line {fragment.b.last_line:,} of B"
            yield Text(f"The match goes on to {ends}. --report shows everything.")


def _heading(evidence: Evidence, fragment: Fragment, title: str) -> Text:
    size = counted(fragment.tokens, "token" if wording.language_of(evidence.a, fragment.a.path).is_code else "word")
    facts = ", ".join(filter(None, [fragment.likeness, size, wording.rarity(fragment, evidence)]))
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
    return [_Line(str(number), line[indent:]) for number, line in enumerate(lines, span.first_line) if line]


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
