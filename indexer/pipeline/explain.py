"""How one file is understood: its annotated tree, its fields and its pseudo-query."""

import os
from contextlib import ExitStack
from pathlib import Path

import numpy as np

from indexer.analysis.explanation import TreeNode, annotated_nodes, term_texts
from indexer.catalog.reading import open_corpus
from indexer.errors import InputError
from indexer.fields import FIELDS, field_numbers
from indexer.frozen import frozen
from indexer.intake.discover import one_submission
from indexer.intake.found import IntakeOptions
from indexer.intake.scan_inputs import usable
from indexer.languages.registry import CODE_TITLE, language_named
from indexer.model import Content, no_progress
from indexer.pipeline.classes import CheckedClass
from indexer.pipeline.memory_corpus import MemoryCorpus
from indexer.retrieval.parameters import LanguageModel
from indexer.retrieval.search import model_queries
from indexer.store.location import Location, shown


@frozen(slots=True)
class Term:
    field: str
    text: str
    frequency: int
    other_files: int
    score: float
    in_query: bool


@frozen(slots=True)
class Explanation:
    path: str
    tree: list[TreeNode]
    terms: list[Term]
    """By field, best first."""
    notes: list[str]


def explain(
    path: str | Path, *, model: LanguageModel | None = None, index: Location = None, language: str | None = None
) -> Explanation:
    """Collection frequencies come from the index. If none is named and there is no default one, from the file."""
    path, model, memory = os.fspath(path), model or LanguageModel(), MemoryCorpus(with_repeats=True)
    # The file is read as the language that is named, whatever its ending.
    options = IntakeOptions(language=(language if "=" in language else f"{language}=*",) if language else ())
    [submission] = usable(memory.read([one_submission(path, options, "(explain)")], no_progress), path)
    if len(submission.files) > 1:
        raise InputError(f"{path} holds {len(submission.files)} {CODE_TITLE} files. Name one of them.")
    digest = submission.files[0].digest
    notes = [f"{item.path}: {item.reason}" for item in submission.skipped]
    asking = CheckedClass(submission.collection, [submission], memory, True)
    files = asking.query_files(among_classmates=False)
    [(_, bags)] = files.batches()
    with ExitStack() as stack:
        try:
            corpus = stack.enter_context(open_corpus(index))
        except InputError:
            if index is not None:
                raise
            notes.append("There is no index, so the frequencies are the file's own. Name one with --index.")
            queries = model_queries(bags, files, asking.inside, model)
        else:
            notes.append(f"Frequencies are from the index at {shown(index)}.")
            indexed = CheckedClass(asking.name, [submission], corpus, True, asking.analyses)
            queries = model_queries(bags, files, indexed.outside(corpus.holders([digest])), model)

    content = memory.contents([digest])[digest]
    tree, texts = _readable(content)
    chosen, fields = set(queries.selection.entries.tolist()), field_numbers(bags.terms)
    if (read_as := language_named(content.language)).lexer:
        notes.append(f"{read_as.title} is read by its tokens alone, so the tree has only definitions and statements.")
    terms = [
        Term(
            FIELDS[fields[entry]],
            texts[int(bags.terms[entry])],
            int(bags.frequencies[entry]),
            int(queries.holders[entry]),
            float(queries.score[entry]),
            entry in chosen,
        )
        for entry in np.lexsort((-queries.score, fields)).tolist()
    ]
    return Explanation(path, tree, terms, notes)


def _readable(content: Content) -> tuple[list[TreeNode], dict[int, str]]:
    """The tree, and the text of each term."""
    text, language = content.text, language_named(content.language)
    if language.lexer:
        from indexer.analysis.lexed.explanation import lexed_nodes, lexed_term_texts

        return lexed_nodes(text, language), lexed_term_texts(text, language)
    return annotated_nodes(text, language.grammar), term_texts(text, language.grammar)
