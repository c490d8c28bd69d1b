"""A result as MOSS's pages. Scrapers depend on their structure, down to the tags' case and the line breaks."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cache
from itertools import groupby
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined

from indexer.catalog.moss_results import MossResults
from indexer.phrases import percent, skip_notice
from indexer.report import wording
from indexer.report.escaping import for_one_line
from indexer.report.html import report_page
from indexer.results import Fragment, Pair, Result, Side, Span, Standing
from indexer.server import limits
from indexer.server.moss.query import MossQuery

INDEX = "index.html"
OWN_VIEW = "plagindex.html"
"""Scrapers follow every link that has "match" in it, so this has not."""
_COLOURS = ("#C00000", "#007000", "#0000D0", "#007080", "#A000A0")


@dataclass(frozen=True)
class _Run:
    """Lines that belong to one passage, or to none."""

    text: str
    passage: int | None
    begun: list[int]
    """The passages that begin here."""


class _Program:
    """One side of a row: its files as one text, in which passages are ranges of lines."""

    def __init__(self, name: str, side: Side, share: float, spans: Sequence[Span], by_directory: bool) -> None:
        self.name = for_one_line(name)
        self.title = f"{self.name} ({percent(share)})"
        self._lines: list[str] = []
        before: dict[str, int] = {}
        for path, text in side.texts.items():
            self._lines += [f">>>> file: {for_one_line(path)}"] * by_directory
            before[path] = len(self._lines)
            self._lines += text.removesuffix("\n").split("\n")
        self.ranges = [(before[span.path] + span.first_line, before[span.path] + span.last_line) for span in spans]
        self._passage_at = {
            line: passage
            for passage, (first, last) in sorted(enumerate(self.ranges), key=lambda each: each[1])
            for line in range(first, last + 1)
        }

    @property
    def matched_lines(self) -> int:
        return len(self._passage_at)

    def runs(self) -> Iterator[_Run]:
        for passage, run in groupby(range(1, len(self._lines) + 1), self._passage_at.get):
            lines = list(run)
            begun = [number for number, (first, _) in enumerate(self.ranges) if first == lines[0]]
            yield _Run("".join(f"{self._lines[line - 1]}\n" for line in lines), passage, begun)


@dataclass(frozen=True)
class _Row:
    pair: Pair
    sides: tuple[_Program, _Program]

    @property
    def lines(self) -> int:
        return min(side.matched_lines for side in self.sides)


def publish(query: MossQuery, results: MossResults, number: str, erasures: Iterable[str], url: str) -> str:
    """Checks the query and stores its pages. Returns their address."""
    results.store(number, pages_of(query, query.check(), url), query.traces(), erasures)
    return url


def pages_of(query: MossQuery, result: Result, url: str) -> Iterator[tuple[str, str]]:
    """Each with its name. The pairs are ranked as `scan` ranks them, so the flagged ones come first."""
    ranked = sorted(result.pairs, key=lambda pair: not pair.flagged)[: min(query.rows, limits.MOSS_ROWS)]
    rows = [row for pair in ranked if (row := _row(query, result, pair))]
    about = {"url": url, "own_view": f"{url}/{OWN_VIEW}"}
    too_little = [entry.name for entry in wording.entries_with(result, Standing.TOO_LITTLE)]
    flagged = sum(row.pair.flagged for row in rows)
    yield (
        INDEX,
        _rendered(
            "index",
            **about,
            date=datetime.now(UTC).strftime("%a %b %d %H:%M:%S UTC %Y"),
            options=query.options,
            comment=query.comment,
            rows=rows,
            flagged=flagged,
            unlisted=len(result.flagged) - flagged,
            caution=wording.CAUTION,
            problems=[*map(skip_notice, result.skipped), *(f"{name}: {Standing.TOO_LITTLE}" for name in too_little)],
        ),
    )
    yield OWN_VIEW, report_page(replace(result, pairs=list(dict.fromkeys([*result.flagged, *ranked]))))
    for number, row in enumerate(rows):
        yield f"match{number}.html", _rendered("match", number=number, row=row)
        yield f"match{number}-top.html", _rendered("top", **about, number=number, row=row)
        for place, side in enumerate(row.sides):
            yield f"match{number}-{place}.html", _rendered("code", number=number, side=side, other=1 - place)


def _row(query: MossQuery, result: Result, pair: Pair) -> _Row | None:
    evidence = result.evidence(pair)
    kept: list[Fragment] = [each for each in evidence.fragments if each.shared_by + 2 <= query.most_programs]
    if not kept:
        return None
    part = sum(each.tokens for each in kept) / max(sum(each.tokens for each in evidence.fragments), 1)
    kept.sort(key=lambda fragment: -fragment.tokens)
    a = _Program(pair.a, evidence.a, (pair.coverage_a or 0) * part, [each.a for each in kept], query.by_directory)
    b = _Program(pair.b, evidence.b, (pair.coverage_b or 0) * part, [each.b for each in kept], query.by_directory)
    return _Row(pair, (a, b))


def _rendered(template: str, **values: object) -> str:
    return _environment().get_template(f"{template}.html").render(values)


@cache
def _environment() -> Environment:
    loader = PackageLoader("indexer.server.moss", "templates")
    environment = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    environment.globals |= {"colour": _colour, "swatch": _swatch}
    return environment


def _colour(passage: int) -> str:
    return _COLOURS[passage % len(_COLOURS)]


def _swatch(passage: int) -> str:
    bar = f'<rect width="24" height="10" fill="{_colour(passage)}"/>'
    picture = f'<svg xmlns="http://www.w3.org/2000/svg" width="24" height="10">{bar}</svg>'
    return f"data:image/svg+xml,{quote(picture)}"
