"""How a pair was judged when it was reported. The class that it was judged among may since have changed."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from indexer.batching import batches
from indexer.catalog.cases.pins import Showing
from indexer.forks import on_all_cores
from indexer.model import Commit, Submission
from indexer.results import (
    Appearance,
    Arrival,
    Discount,
    Evidence,
    FileShare,
    Fragment,
    Likeness,
    Pair,
    Reason,
    Result,
    Side,
    Sighting,
    Span,
    evidence_of_each,
)

Stored = dict[str, Any]

_WORTH_WORKERS = 40
"""Pairs."""
_PAIRS_AT_ONCE = 100


def judgements_of(result: Result, classes: Iterable[Iterable[Pair]]) -> Iterator[tuple[Pair, Stored]]:
    """The pairs come class by class, as only a few classes' evidence is in memory at a time."""
    groups = [some for its in classes for some in batches(its, _PAIRS_AT_ONCE)]
    are_many = sum(map(len, groups)) >= _WORTH_WORKERS
    if are_many and (expect := getattr(result.evidence, "expect", None)):
        expect(map(_aligned, groups))
    return on_all_cores(partial(_judgements, result), groups, are_many)


def _aligned(pairs: list[Pair]) -> list[Pair]:
    """The language model aligns nothing, and `compare` does not judge by it."""
    return [pair for pair in pairs if pair.coverage_a is not None]


def _judgements(result: Result, pairs: list[Pair]) -> list[Stored]:
    aligned = _aligned(pairs)
    drawn = zip(aligned, evidence_of_each(result, aligned), strict=True)
    found = {pair.id: _judgement(pair, evidence) for pair, evidence in drawn}
    return [found.get(pair.id, {}) for pair in pairs]


def _judgement(pair: Pair, evidence: Evidence) -> Stored:
    """It holds counts of other people, never their names. The texts are pinned as contents."""
    bare = replace(evidence, a=replace(evidence.a, texts={}), b=replace(evidence.b, texts={}))
    measured = ("score", "flagged", "coverage_a", "coverage_b", "reason", "similarity", "files_a", "files_b")
    return {"pair": {name: _plain(getattr(pair, name)) for name in measured}, "evidence": _plain(bare)}


def _plain(value: Any) -> Any:
    """Like `asdict`, which takes several times as long because it copies every number and string."""
    if type(value) is tuple:
        return [_plain(each) for each in value]
    names = getattr(value, "__dataclass_fields__", None)
    return value if names is None else {name: _plain(getattr(value, name)) for name in names}


def report_on(reports: list[Showing], a: Submission, b: Submission) -> Showing | None:
    """The first that judged these very versions."""
    wanted = {(side.key, side.files) for side in (a, b)}
    return next((r for r in reports if r.judgement and {(s.key, s.files) for s in r.submissions[:2]} == wanted), None)


def as_reported(result: Result, report: Showing) -> Result:
    """`result` compares the report's two submissions, in its order."""
    [today], measured = result.pairs, report.judgement["pair"]
    shares = {name: _shares(measured[name]) for name in ("files_a", "files_b")}
    pair = replace(today, **measured | shares | {"reason": measured["reason"] and Reason(measured["reason"])})
    sides = {entry.name: entry.submission for entry in result.submissions}
    texts = ({file.path: result.texts[file.digest] for file in sides[name].files} for name in (pair.a, pair.b))
    evidence = _evidence(report.judgement["evidence"], *texts)
    coverages = {pair.a: pair.coverage_a or 0.0, pair.b: pair.coverage_b or 0.0}
    return replace(
        result,
        options={**result.options, "judged": report.time[:10]},
        pairs=[pair],
        submissions=[
            replace(entry, best_score=pair.score, combined_coverage=coverages[entry.name])
            for entry in result.submissions
            if entry.name in coverages
        ],
        groups=[],
        evidence=lambda _pair: evidence,
        notes=[*result.notes, f"This is the case as it was judged and reported on {report.time[:10]}."],
    )


def _evidence(stored: Stored, texts_a: Mapping[str, str], texts_b: Mapping[str, str]) -> Evidence:
    typed: Stored = {name: tuple(stored[name]) for name in ("shared_comments", "shared_strings", "reasons")}
    typed |= {"a": _side(stored["a"], texts_a), "b": _side(stored["b"], texts_b)}
    typed["fragments"] = tuple(map(_fragment, stored["fragments"]))
    return Evidence(**stored | typed)


def _side(stored: Stored, texts: Mapping[str, str]) -> Side:
    discounted = tuple((Span(**span), Discount(why)) for span, why in stored["discounted"])
    return Side(
        texts, discounted, _shares(stored["shares"]), stored["languages"], _appearance(stored.get("appearance"))
    )


def _appearance(stored: Stored | None) -> Appearance | None:
    if not stored:
        return None
    arrivals = tuple(Arrival(Commit(**each["commit"]), each["lines"]) for each in stored["arrivals"])
    sightings = tuple(Sighting(**each) for each in stored["sightings"])
    return Appearance(stored["lines"], arrivals, sightings, stored["watched_since"])


def _fragment(stored: Stored) -> Fragment:
    typed: Stored = {side: Span(**stored[side]) for side in "ab"}
    typed |= {"likeness": Likeness(stored["likeness"]), "renamed": tuple(map(tuple, stored["renamed"]))}
    return Fragment(**stored | typed)


def _shares(stored: list[Stored]) -> tuple[FileShare, ...]:
    return tuple(FileShare(**share) for share in stored)
