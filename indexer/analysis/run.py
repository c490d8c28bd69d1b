"""Analyses any number of contents, on all cores."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby, islice

from indexer.analysis.code import analyse_code, code_stream
from indexer.analysis.record import Analysis
from indexer.analysis.stream import Stream, end_to_end
from indexer.analysis.syntax.recovery import PARSE_SECONDS, TooSlowError
from indexer.errors import PlagindexError
from indexer.languages.registry import CODE, PROSE, language_named
from indexer.model import Content

_BATCH_CHARACTERS = 120_000
"""Large enough to spread NumPy's cost per call, small enough to share a class evenly among the cores."""
_SMALL_BATCHES = 30
"""Those after them are twice as large, which is quicker and still fits the processor's cache."""
_WORKER_SECONDS = 4 * PARSE_SECONDS


def analyse(contents: Iterable[Content]) -> Iterator[tuple[Content, Analysis | str]]:
    """Yields each content, in order, with its analysis or the reason why it has none."""
    batches = _batches(contents)
    first = list(islice(batches, 2))
    opening = [content for batch in first for content in batch]
    may_hang = any(language_named(content.language).lexer for content in opening)  # Only a worker can be stopped.
    if sum(len(content.text) for content in opening) < _BATCH_CHARACTERS and not may_hang:
        for batch in chain(first, batches):  # Too little to repay starting workers.
            yield from zip(batch, analyse_batch(batch), strict=True)
        return
    from indexer.workers import in_workers

    for language in map(language_named, {content.language for content in opening}):
        if language in CODE:  # Its tables and rewrites are made once here, and not again in each fork.
            analyse_batch([Content.of("", language.name)])
    for content, outcome in in_workers(analyse_batch, chain(first, batches), _WORKER_SECONDS):
        yield content, outcome or "the parser crashed or hung on this file; check that it is source code"


def _batches(contents: Iterable[Content]) -> Iterator[list[Content]]:
    batch: list[Content] = []
    size = done = 0
    for content in contents:
        batch.append(content)
        size += len(content.text) + 100
        if size >= _BATCH_CHARACTERS * (1 if done < _SMALL_BATCHES else 2):
            yield batch
            batch, size, done = [], 0, done + 1
    if batch:
        yield batch


def analyse_batch(batch: list[Content]) -> list[Analysis | str]:
    try:
        by_language = {
            language: iter(_analyse(language, [content.text for content in batch if content.language == language]))
            for language in {content.language for content in batch}
        }
    except PlagindexError:  # A missing extra is no file's fault.
        raise
    except Exception as error:  # One file must never end a run.
        if len(batch) > 1:
            return [outcome for content in batch for outcome in analyse_batch([content])]
        return [str(error) if isinstance(error, TooSlowError) else f"the analysis failed ({error!r}); please report it"]
    return [next(by_language[content.language]) for content in batch]


def _analyse(language: str, texts: list[str]) -> list[Analysis]:
    if language == PROSE.name:
        from indexer.analysis.prose import analyse_prose

        return analyse_prose(texts)
    if language_named(language).lexer:
        from indexer.analysis.lexed.analysis import analyse_lexed

        return analyse_lexed(texts, language_named(language))
    return analyse_code(texts, language_named(language).grammar)


def located(contents: Sequence[Content]) -> Stream:
    """The contents' stream, with positions that count characters of each one's text."""
    runs = groupby(contents, lambda content: content.language)
    return end_to_end([_located(language, [content.text for content in run]) for language, run in runs])


def _located(language: str, texts: list[str]) -> Stream:
    if language == PROSE.name:
        from indexer.analysis.prose import prose_stream

        return prose_stream(texts)
    if language_named(language).lexer:
        from indexer.analysis.lexed.analysis import lexed_stream

        return lexed_stream(texts, language_named(language))
    return code_stream(texts, language_named(language).grammar)
