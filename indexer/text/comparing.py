"""Two submissions' prose as a `Result`, which the terminal, JSON and HTML writers all take."""

from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

from indexer.errors import InputError
from indexer.intake.discover import one_submission
from indexer.intake.found import IntakeOptions
from indexer.languages.registry import PROSE
from indexer.model import Role, Submission, digest_of
from indexer.results import Entry, Evidence, Fragment, Likeness, Pair, Result, Side, Span, Standing
from indexer.text.detectors import language_warning
from indexer.text.kinds import DetectorName, Reuse
from indexer.text.passages import Detector, WordMatch, long_enough, quotations
from indexer.text.split_text import SplitText, require_size

FEWEST_WORDS = 25
"""Fewer matched words flag nothing, and a shorter text cannot be judged."""
SURE_SCORE = 0.9
"""The default detector shows a passage from 0.5, but honest answers to one question reach that now and then."""
MOST_FILE_PAIRS = 2500


@dataclass(frozen=True)
class _File:
    path: str
    document: SplitText

    @cached_property
    def _line_ends(self) -> list[int]:
        return [place for place, character in enumerate(self.document.text) if character == "\n"]

    def span(self, words: range) -> Span:
        place = self.document.characters(words)
        first, last = (bisect_left(self._line_ends, offset) + 1 for offset in (place.start, place.stop - 1))
        return Span(self.path, place.start, place.stop, first, last)


@dataclass(frozen=True)
class ProseSubmission:
    submission: Submission
    files: list[_File]

    @property
    def words(self) -> int:
        return sum(len(file.document) for file in self.files)


@dataclass(frozen=True, slots=True)
class _Found:
    a: _File
    b: _File
    match: WordMatch

    def fragment(self) -> Fragment:
        here, there = self.match.a, self.match.b
        same = self.a.document.forms[here.start : here.stop] == self.b.document.forms[there.start : there.stop]
        likeness = Likeness.IDENTICAL if same else Likeness.RESTRUCTURED
        return Fragment(self.a.span(here), self.b.span(there), likeness, min(len(here), len(there)), shared_by=0)


@dataclass(frozen=True)
class _OnlyEvidence:
    """Unlike a closure, it pickles."""

    evidence: Evidence

    def __call__(self, pair: Pair) -> Evidence:
        return self.evidence


def read_prose(path: str) -> ProseSubmission:
    loaded = one_submission(path, IntakeOptions(prose=True), "compare").load()
    submission = loaded.submission
    texts = {
        file: c.text for file, c in zip(submission.files, loaded.contents, strict=True) if c.language == PROSE.name
    }
    if not texts:
        why = f" ({submission.skipped[0].reason})" if submission.skipped else ""
        raise InputError(f"{path} has no prose to compare{why}. Give a .txt, .md, .pdf or .docx file with text in it.")
    require_size(path, sum(map(len, texts.values())))
    files = [_File(file.path, SplitText(text)) for file, text in texts.items()]
    return ProseSubmission(replace(submission, files=tuple(texts)), files)


def compare_prose(
    a: ProseSubmission, b: ProseSubmission, name: DetectorName, detector: Detector, shortest: int
) -> Result:
    if len(a.files) * len(b.files) > MOST_FILE_PAIRS:
        raise InputError(f"That is over {MOST_FILE_PAIRS:,} pairs of files. For a class, use `plagindex scan --prose`.")
    found = [
        _Found(here, there, match)
        for here, there in product(a.files, b.files)
        for match in _matches(here.document, there.document, name, detector)
        if long_enough(here.document, there.document, match, shortest)
    ]
    found.sort(key=lambda each: (each.a.path, each.match.a.start))
    sure = [each for each in found if name != DetectorName.DEFAULT or each.match.score >= SURE_SCORE]
    flagged = min(_matched_words(sure)) >= FEWEST_WORDS
    score = max((each.match.score for each in found), default=0.0) * min(min(_matched_words(found)) / FEWEST_WORDS, 1)
    coverages = [matched / max(prose.words, 1) for matched, prose in zip(_matched_words(found), (a, b), strict=True)]
    names = _distinct_names(a.submission, b.submission)
    case = digest_of(*sorted(file.digest for prose in (a, b) for file in prose.submission.files))[:12]
    evidence = Evidence(_side(a), _side(b), tuple(each.fragment() for each in found), (), (), _reasons(found, flagged))
    entries = [
        Entry(shown, prose.submission, Role.CURRENT, _standing(prose), score, coverage * flagged)
        for shown, prose, coverage in zip(names, (a, b), coverages, strict=True)
    ]
    warnings = {language_warning(name, x.document.language, y.document.language) for x, y in product(a.files, b.files)}
    return Result(
        command="compare",
        options={"detector": name, "min-length": str(shortest)},
        pairs=[Pair(*names, score, flagged, coverages[0], coverages[1], case)],
        submissions=entries,
        groups=[],
        skipped=[*a.submission.skipped, *b.submission.skipped],
        evidence=_OnlyEvidence(evidence),
        notes=sorted(warnings - {""}),
        texts={
            stored.digest: file.document.text
            for prose in (a, b)
            for stored, file in zip(prose.submission.files, prose.files, strict=True)
        },
    )


def _matches(a: SplitText, b: SplitText, name: DetectorName, detector: Detector) -> list[WordMatch]:
    """The same in either order of the two texts: nobody knows yet which is the source."""
    if a.text > b.text:
        return [match.swapped() for match in _matches(b, a, name, detector)]
    forward, backward = detector(a, b), detector(b, a)
    strength = [sum(match.score * len(match.a) for match in matches) for matches in (forward, backward)]
    matches = forward if strength[0] >= strength[1] else [match.swapped() for match in backward]
    if name != DetectorName.DEFAULT:
        return matches
    # What is word for word is always shown, even inside a summary or a doubtful passage.
    shown = [match for match in matches if match.reuse != Reuse.SUMMARY and match.score >= SURE_SCORE]
    return matches + [run for run in quotations(a, b) if not any(run.touches(match) for match in shown)]


def _matched_words(found: list[_Found]) -> tuple[int, int]:
    in_a = {(each.a.path, word) for each in found for word in each.match.a}
    return len(in_a), len({(each.b.path, word) for each in found for word in each.match.b})


def _reasons(found: list[_Found], flagged: bool) -> tuple[str, ...]:
    kinds = {
        Reuse.COPY: "the same in both, or nearly so",
        Reuse.REWORDING: "close in wording",
        Reuse.SUMMARY: "a possible summary of the longer side",
    }
    words: Counter[Reuse] = Counter()
    for each in found:
        words[each.match.reuse] += min(len(each.match.a), len(each.match.b))
    reasons = [f"{words[kind]:,} words are {what}." for kind, what in kinds.items() if words[kind]]
    if found and not flagged:
        reasons.append("The matches are short or loose enough to come from writing on the same topic.")
    return tuple(reasons)


def _distinct_names(a: Submission, b: Submission) -> tuple[str, str]:
    if a.name != b.name:
        return a.name, b.name
    return f"{a.name} (A)", f"{b.name} (B)"


def _side(prose: ProseSubmission) -> Side:
    return Side({file.path: file.document.text for file in prose.files}, discounted=())


def _standing(prose: ProseSubmission) -> Standing:
    return Standing.CHECKED if prose.words >= FEWEST_WORDS else Standing.TOO_LITTLE
