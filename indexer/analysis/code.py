"""The analysis of source files, many at a time."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from indexer.analysis.hashing import short
from indexer.analysis.normalise.data_tables import fold_tables
from indexer.analysis.packing import analyses_of
from indexer.analysis.record import Analysis
from indexer.analysis.stream import Stream, Symbols
from indexer.analysis.syntax.annotation import annotate
from indexer.analysis.syntax.assigned_names import own_attributes
from indexer.analysis.syntax.parsing import Parsed, parse
from indexer.analysis.syntax.source import character_offsets, character_stops
from indexer.analysis.terms import occurrences
from indexer.analysis.tokens import token_stream
from indexer.languages.grammar import Binding, Grammar
from indexer.languages.kinds import NodeKind


def annotated(texts: Sequence[str], grammar: Grammar) -> Parsed:
    parsed = parse(texts, grammar)
    annotate(parsed, grammar)
    fold_tables(parsed, grammar.idle_marks)
    return parsed


def analyse_code(texts: Sequence[str], grammar: Grammar) -> list[Analysis]:
    parsed = annotated(texts, grammar)
    tree = parsed.tree
    found = list(occurrences(parsed))
    terms = np.concatenate([field.terms(parsed) for field in found])
    term_file = parsed.file_of(np.concatenate([field.start for field in found]))

    variables = tree.nodes(NodeKind.DECLARED)
    fields = variables[tree.are(tree.parent[tree.parent[variables]], NodeKind.FIELD)]
    if grammar.binding is Binding.ASSIGNMENT:
        fields = np.append(fields, own_attributes(tree))
    own = np.sort(np.append(fields, tree.nodes(NodeKind.CLASS_NAME, NodeKind.METHOD_NAME)))
    declared = short(tree.spelling[own]), parsed.file_of(tree.start[own])
    problems = [
        problem and grammar.located(problem, text) for problem, text in zip(parsed.problems, texts, strict=True)
    ]
    return analyses_of(token_stream(parsed, grammar), (terms, term_file), declared, problems, grammar.language)


def code_stream(texts: Sequence[str], grammar: Grammar) -> Stream:
    """With positions that count characters of each file's own text."""
    parsed = annotated(texts, grammar)
    stream = token_stream(parsed, grammar)
    offsets = [character_offsets(text, grammar) for text in texts]
    starts, stops = np.concatenate(offsets), np.concatenate(list(map(character_stops, offsets)))

    def in_characters(symbols: Symbols) -> Symbols:
        start, has_width = starts[symbols.start], symbols.stop > symbols.start
        return replace(symbols, start=start, stop=np.where(has_width, stops[symbols.stop - 1], start))

    return replace(stream, tokens=in_characters(stream.tokens), words=in_characters(stream.words))
