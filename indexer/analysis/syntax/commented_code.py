"""Reveals code that was commented out, in place, so that it reads the same as when the marks are taken away."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from typing import NamedTuple

from tree_sitter import Node, Parser

from indexer.analysis.syntax.recovery import ParsedFile, faultless_tree, syntax_tree
from indexer.analysis.syntax.tables import node_tables
from indexer.languages.grammar import Comments, Grammar
from indexer.languages.kinds import NodeKind

_FEWEST_LINES = 3
"""Fewer are left over from debugging, unless they are a whole method."""
_DEEPEST_NESTING = 3
_LINE = re.compile(rb"[^\n]+")
_WORD = re.compile(rb"\w")


class _Line(NamedTuple):
    marks: tuple[tuple[int, int], ...]
    """Where the bytes lie that make it a comment."""
    start: int
    text: bytes


class _Passage(NamedTuple):
    """A block comment, or a run of line comments."""

    lines: list[_Line]
    surroundings: tuple[bytes, bytes]
    is_block: bool
    is_documentation: bool


def with_commented_code(parser: Parser, file: ParsedFile, grammar: Grammar) -> ParsedFile:
    if not (comments := grammar.comments):
        return file
    for _ in range(_DEEPEST_NESTING):
        if not any(_may_be_code(text, comments) for text in _patterns(comments)[0].findall(file.source)):
            break  # Most files end here, without a look at the tree.
        source, shown = bytearray(file.source), bytearray(file.shown)
        for passage in _passages(file, grammar, comments):
            if code := _code_in(passage, parser, grammar, comments):
                _uncomment(passage, code, source, shown, comments.line)
        if shown == file.shown:
            break
        root = syntax_tree(parser, bytes(shown))
        if root.has_error and (tolerated := grammar.tolerated(bytes(shown))) != shown:
            root = syntax_tree(parser, tolerated)
        if _faults(root) > _faults(file.root):
            break
        file = ParsedFile(root, bytes(source), bytes(shown), file.problem)
    return file


def _may_be_code(text: bytes, comments: Comments) -> bool:
    if comments.statement_end not in text:
        return False
    if comments.body_start in text:
        return True
    is_long = text.rstrip().count(b"\n") + 1 >= _FEWEST_LINES
    if comments.statement_end or not is_long:
        return is_long
    lines = (line.lstrip(comments.line + b" \t\"'") for line in text.split(b"\n"))
    return sum(map(bool, map(comments.code_line.match, lines))) >= _FEWEST_LINES


def _blocks(comments: Comments) -> list[tuple[bytes, bytes]]:
    """The opening and closing marks."""
    return [*filter(None, [comments.block]), *((quote, quote) for quote in comments.quotes)]


@cache
def _patterns(comments: Comments) -> tuple[re.Pattern[bytes], re.Pattern[bytes]]:
    """Of what may be a passage, and of a comment's beginning. Either can also match inside a string."""
    line = re.escape(comments.line)
    passages, beginnings = [rb"%b[^\n]*+(?:\s++%b[^\n]*+)*+" % (line, line)], [line]
    for marks in _blocks(comments):
        opening, closing, first = map(re.escape, (*marks, marks[1][:1]))
        passages.append(rb"%b(?:[^%b]++|(?!%b).)*+(?:%b)?" % (opening, first, closing, closing))
        beginnings.append(opening)
    return re.compile(b"|".join(passages)), re.compile(b"|".join(beginnings))


def _comments_in(file: ParsedFile, grammar: Grammar, comments: Comments) -> Iterator[tuple[Node, Node]]:
    """Each with the node that holds it. One cursor moves forward, because a search from the root costs its depth."""
    kinds, beginning, cursor = node_tables(grammar).kind, _patterns(comments)[1], file.root.walk()
    node, holders, done = file.root, list[Node](), 0
    while found := beginning.search(file.source, done):
        place = found.start()
        while (is_past := node.end_byte <= place) or (node.child_count and node.start_byte <= place):
            if not is_past:
                holders.append(node)
                cursor.goto_first_child()
            while is_past and not cursor.goto_next_sibling():
                if not cursor.goto_parent():
                    return
                holders.pop()
            node = cursor.node or node
        done = node.end_byte if node.start_byte <= place else place + 1
        if node.start_byte == place and kinds[node.kind_id] == NodeKind.COMMENT.value:
            yield node, holders[-1]
        elif node.end_byte == found.end() and found[0] in comments.quotes and len(holders) > 2:
            *_, holder, statement, string = holders
            done = string.end_byte if kinds[string.kind_id] == NodeKind.STRING.value else done
            is_alone = kinds[statement.kind_id] == NodeKind.STATEMENT.value and statement.named_child_count == 1
            if (
                is_alone
                and node.start_byte == statement.start_byte
                and file.source.endswith(found[0], found.end(), done)
            ):
                yield statement, holder


def _passages(file: ParsedFile, grammar: Grammar, comments: Comments) -> Iterator[_Passage]:
    source = file.source
    runs: list[list[Node]] = []
    holders = []
    is_open = False
    for node, holder in _comments_in(file, grammar, comments):
        gap = source[runs[-1][-1].end_byte if runs else 0 : node.start_byte]
        starts_line = not gap.rpartition(b"\n")[2].strip() and (b"\n" in gap or not runs)
        can_join = starts_line and source.startswith(comments.line, node.start_byte)
        if not (is_open and can_join and gap.isspace()):
            runs.append([])
            holders.append(holder.type)
        runs[-1].append(node)
        is_open = can_join
    for run, holder_type in zip(runs, holders, strict=True):
        start, stop = run[0].start_byte, run[-1].end_byte
        surroundings = comments.surroundings.get(holder_type)
        if surroundings and _may_be_code(source[start:stop], comments):
            is_block = not source.startswith(comments.line, start)
            lines = _block_lines(source, start, stop, comments) if is_block else _run_lines(source, run, comments)
            is_documentation = source.startswith(comments.documentation, start)
            if is_block and source.endswith(comments.quotes, start, stop):  # Only a body's first string documents it.
                is_documentation = source[max(start - 200, 0) : start].rstrip().endswith(b":")
            yield _Passage(lines, surroundings, is_block, is_documentation)


def _run_lines(source: bytes, run: list[Node], comments: Comments) -> list[_Line]:
    lines: list[_Line] = []
    for node in run:
        if lines and source.count(b"\n", lines[-1].start, node.start_byte) > 1:
            lines.append(_Line((), node.start_byte, b""))
        start = node.start_byte + len(comments.line)
        lines.append(_Line(((node.start_byte, start),), start, source[start : node.end_byte]))
    return lines


def _block_lines(source: bytes, start: int, stop: int, comments: Comments) -> list[_Line]:
    opening, closing = next(
        marks for marks in _blocks(comments) if marks[0] in source[start : start + len(marks[0]) + 2]
    )
    first, last = source.index(opening, start) + len(opening), stop - len(closing)  # A string can have a prefix.
    margin = b"" if opening in comments.quotes else opening[-1:]
    found = list(_LINE.finditer(source, first, last))
    has_margin = bool(margin) and all(line[0].lstrip().startswith(margin) for line in found[1:] if line[0].strip())
    lines = [_Line(((start, first), (last, stop)), first, b"")]
    for line in found:
        text = line[0].lstrip().lstrip(margin) if has_margin or line is found[0] else line[0]
        lines.append(_Line(((line.start(), line.end() - len(text)),), line.end() - len(text), text))
    return lines


def _code_in(passage: _Passage, parser: Parser, grammar: Grammar, comments: Comments) -> set[_Line]:
    """The lines to reveal: all but the prose or else, where something is amiss, the paragraphs that are whole code."""

    def is_code(lines: list[_Line]) -> bool:
        return _is_code(lines, passage.surroundings, parser, grammar, comments)

    if passage.is_documentation:  # Its examples are part of the prose.
        return set(passage.lines if is_code(passage.lines) else ())
    likely = _likely_code(passage.lines, comments)
    if is_code(likely):
        return set(likely)
    if len(likely) < len(passage.lines) and is_code(passage.lines):
        return set(passage.lines)
    filled = {line for line in likely if line.text.strip()}
    paragraphs = [list(lines) for is_filled, lines in groupby(passage.lines, filled.__contains__) if is_filled]
    return {line for lines in paragraphs if len(lines) < len(filled) and is_code(lines) for line in lines}


def _likely_code(lines: list[_Line], comments: Comments) -> list[_Line]:
    """The code's own comments are part of it."""
    likely, closing = [], b""
    for line in lines:
        text = line.text.strip()
        if closing or not text or comments.code_line.match(text):
            likely.append(line)
        for marks in () if closing else _blocks(comments):
            if text.startswith(marks[0]):
                closing, text = marks[1], text.removeprefix(marks[0])
        closing *= closing not in text
    return likely


def _is_code(
    lines: list[_Line], surroundings: tuple[bytes, bytes], parser: Parser, grammar: Grammar, comments: Comments
) -> bool:
    texts = [text for line in lines if (text := line.text.rstrip())]
    if all(text.lstrip().startswith(comments.line) for text in texts):  # It was commented out twice.
        texts = [text.lstrip().removeprefix(comments.line) for text in texts]
    texts = [text for text in texts if not text.lstrip().startswith(comments.line)]
    code = b"\n".join(texts)
    if not _may_be_code(code, comments):
        return False
    if not (root := faultless_tree(parser, grammar.tolerated(b"\n".join((surroundings[0], code, surroundings[1]))))):
        return False
    if sum(bool(_WORD.search(text)) for text in texts) >= _FEWEST_LINES:
        return True
    kinds, nodes = node_tables(grammar).kind, [root]
    for node in nodes:
        if kinds[node.kind_id] == NodeKind.METHOD.value and node.start_byte > len(surroundings[0]):
            return True
        nodes += node.named_children
    return False


def _uncomment(passage: _Passage, code: set[_Line], source: bytearray, shown: bytearray, line_mark: bytes) -> None:
    for line in passage.lines:
        if passage.is_block or line in code:
            for start, stop in line.marks:
                source[start:stop] = shown[start:stop] = b" " * (stop - start)
        if passage.is_block and line not in code:  # Only the parser sees the mark that keeps this line a comment.
            mark = line_mark if len(line.text) >= len(line_mark) else b""
            shown[line.start : line.start + len(line.text)] = mark.ljust(len(line.text))


def _faults(root: Node) -> int:
    count, broken = 0, [root] * root.has_error
    while broken:
        node = broken.pop()
        count += node.is_error or node.is_missing
        broken += (child for child in node.children if child.has_error)
    return count
