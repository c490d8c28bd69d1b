"""A cohort's pairs after the decision. Plain data, from which any listed pair's evidence can be drawn."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import field
from functools import partial
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from indexer.arrays import Indices, chunks, joined, offsets, sums
from indexer.evidence.alignment import AlignedSide, Alignment, align, in_batches
from indexer.evidence.fragments import ReadSolution, discounted_spans, fragments_of, shared_comments, shared_strings
from indexer.evidence.reasons import PairFacts, sentences
from indexer.evidence.source_text import FileText, ParsedText, SourceText
from indexer.evidence.statistics import ClassStatistics
from indexer.forks import on_all_cores
from indexer.frozen import frozen
from indexer.languages.registry import language_named
from indexer.model import Content
from indexer.results import Evidence, FileShare, Reason, Side, in_order_of_matches

_MOST_QUOTES = 10
_TOKENS_AT_ONCE = 20_000
_PARSED_WORTH_A_FORK, _ALIGNED_WORTH_A_FORK = 40_000, 200_000
"""In tokens."""
_RARE_SHARE = 0.03
"""Of the others, who may have a comment or a string too that is quoted."""


class ReadFile(NamedTuple):
    path: str
    digest: str
    tokens: int
    words: int
    declared: Indices


ReadFiles = tuple[ReadFile, ...]
"""A submission's files, in the order of its solution's."""


def source_text(files: ReadFiles, parsed: Mapping[str, ParsedText]) -> SourceText:
    declared = joined([file.declared for file in files], np.uint32)
    return SourceText([FileText(file.path, parsed[file.digest], declared) for file in files])


def excerpts(
    stretches: Sequence[tuple[ReadFiles, slice]], texts: Callable[[Iterable[str]], Mapping[str, Content]]
) -> Iterator[str]:
    """The lines of some solutions' tokens. Only the files that hold them are parsed, and many at once."""
    wanted = []
    for files, part in stretches:
        starts = offsets(np.array([file.tokens for file in files]))
        number = int(starts.searchsorted(part.start, "right")) - 1
        wanted.append((files[number], part.start - starts[number], part.stop - starts[number]))
    contents = texts({file.digest for file, _, _ in wanted})

    def lines_of(some: list[tuple[ReadFile, int, int]]) -> list[str]:
        files = tuple({file.digest: file for file, _, _ in some}.values())
        source = source_text(files, {file.digest: ParsedText(contents[file.digest]) for file in files})
        before = dict(zip((file.digest for file in files), accumulate([0, *(f.tokens for f in files)]), strict=False))
        starts, stops = np.array([(before[f.digest] + start, before[f.digest] + stop) for f, start, stop in some]).T
        return [stretch.file.lines(stretch.span) for stretch in source.stretches(starts, stops, False)]

    sizes = np.array([file.tokens for file, _, _ in wanted], np.intp)
    batches = [wanted[chunk] for chunk in chunks(sizes, _TOKENS_AT_ONCE)]
    return (excerpt for _, excerpt in on_all_cores(lines_of, batches, sizes.sum() >= _PARSED_WORTH_A_FORK))


def file_shares(files: ReadFiles, side: AlignedSide, in_words: bool) -> tuple[FileShare, ...]:
    sizes = np.array([file.words if in_words else file.tokens for file in files])
    own, matched = (sums(marked, sizes).astype(int).tolist() for marked in (side.own, side.own & side.matched))
    shares = [
        FileShare(f.path, size, round(part / size, 4))
        for f, size, part in zip(files, own, matched, strict=True)
        if size
    ]
    return in_order_of_matches(shares)


@frozen(eq=False)
class JudgedCohort:
    statistics: ClassStatistics
    files: Mapping[str, ReadFiles]
    """By the key of each listed submission."""
    has_template: bool
    mixed: frozenset[str]
    """The keys of the submissions that have code in other languages too."""
    is_across: bool
    """Its pairs join a class with other collections."""
    flagged: frozenset[tuple[int, int]]
    closest_unflagged: Sequence[tuple[float, set[int]]]
    """The two highest similarities of unflagged pairs, with their solutions."""
    _aligned: dict[tuple[int, int], Alignment] = field(default_factory=dict)

    def alignment(self, a: int, b: int) -> Alignment:
        if a > b:  # One order decides ties, so the result is symmetric.
            return self.alignment(b, a).mirrored()
        return self._aligned.get((a, b)) or align(self.statistics, [(a, b)], self.flagged)[0]

    def align_and_keep(self, pairs: list[tuple[int, int]]) -> None:
        """Each has its lower number first."""
        size = np.diff(self.statistics.token_bounds)[np.array(pairs, np.intp)].sum()
        work, batches = partial(align, self.statistics, flagged=self.flagged), in_batches(self.statistics, pairs)
        self._aligned.update(on_all_cores(work, batches, size >= _ALIGNED_WORTH_A_FORK))

    def evidence(
        self,
        solutions: tuple[int, int],
        keys: tuple[str, str],
        reason: Reason,
        similarity: float,
        read: Callable[[ReadFiles], SourceText],
    ) -> Evidence:
        statistics, alignment = self.statistics, self.alignment(*solutions)
        files, in_words = [self.files[key] for key in keys], alignment.in_words
        a, b = (ReadSolution(statistics, number, read(each)) for number, each in zip(solutions, files, strict=True))
        fragments = fragments_of(alignment.chains, a, b, in_words)
        one, other = (
            Side(
                {file.path: file.content.text for file in side.source.files},
                discounted_spans(side, aligned, in_words),
                file_shares(each, aligned, in_words),
                {file.path: file.content.language for file in side.source.files},
            )
            for side, aligned, each in ((a, alignment.a, files[0]), (b, alignment.b, files[1]))
        )
        population = statistics.population
        others = max(population.seen - 2, 0)
        quoted_by, is_code = round(_RARE_SHARE * others), a.source.is_code
        comments = shared_comments(a, b, quoted_by + 2) if is_code else []
        strings = shared_strings(a, b, quoted_by + 2)
        languages = {language_named(name) for side in (one, other) for name in side.languages.values()}
        title = " and ".join(sorted({language.title for language in languages}))
        facts = PairFacts(
            reason=reason,
            is_code=is_code,
            language="" if self.mixed.isdisjoint(keys) else title,
            by_tokens=title if any(language.lexer for language in languages) else "",
            has_template=self.has_template,
            others=others,
            searched=population.seen + population.unseen_classmates + population.unseen_others,
            similarity=similarity,
            closest_unflagged=next((value for value, pair in self.closest_unflagged if pair != set(solutions)), None),
            scope=" across collections" * self.is_across,
            is_same_text=a.number == b.number and a.source.without_layout() == b.source.without_layout(),
            coverage=(alignment.a.coverage, alignment.b.coverage),
            shares=(one.shares, other.shares),
            fragments=fragments,
            unit="words" if in_words else "tokens" if is_code else "key words",
            comments=len(comments),
            strings=len(strings),
            quoted_by=quoted_by,
        )
        quotes = tuple(comments[:_MOST_QUOTES]), tuple(strings[:_MOST_QUOTES])
        return Evidence(one, other, fragments, *quotes, sentences(facts), others)
