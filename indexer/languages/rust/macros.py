"""The parser gives no structure to what is inside a macro. Where that is code, the macro is taken from around it."""

import re
from collections.abc import Iterator

import tree_sitter_rust
from tree_sitter import Language, Parser

from indexer.languages.grammar import Replacement
from indexer.languages.replacing import without_overlaps
from indexer.languages.rust.source import TAKE_EXPRESSIONS, macros_as_calls

_MARK = re.compile(r"!(?<=\w!)\s*+(?:(?P<defined>\w++)\s*+)?[(\[{]")
_NAME = re.compile(r"(?:\w++::)*+(\w++)\Z")
_LONGEST_NAME = 80
_NO_OTHER_MACRO = re.compile(rf"vec|if|while|match|return|{TAKE_EXPRESSIONS}")
_NO_CODE = (
    r"""(?s)//[^\n]*+|/\*.*?(?:\*/|\Z)|\bb?r(\#*+)".*?(?:"\1|\Z)|"(?:[^"\\]++|\\.)*+"?|'(?:\\.[^'\n]{0,8}+|[^'\\])'"""
)
_RULE = re.compile(r"[\s;]*+[(\[{]")
_ARROW = re.compile(r"\s*+=>\s*+[(\[{]")
_REPEATS = re.compile(r"\)\s*+[,;]?\s*+[*+?]|\)")
_LOGIC = re.compile(r"[;{|]")
_ITEM = re.compile(r"\s*+(?:\$\(\s*+)?(?:#|(?:pub|fn|impl|struct|enum|trait|mod|use|const|static|type)\b)")
_HOLDS_ITEMS = re.compile(r"(?m)^[ \t]*+(?:pub\S*+ )?(?:mod|impl|trait)\b[^;{}]*+\Z")
_PROGRAM_WORDS = re.compile(r"\b(?:fn|let|while|loop|return)\b")
_FEWEST_PROGRAM_WORDS = 3
"""With so many, it is read although it does not parse, and the file gets the notice for that."""
_LONGEST_TRIED = 20_000
_TIMES_READ = 8
"""Macros nest, and each is searched whole."""


def macros_as_code(text: str) -> Iterator[Replacement]:
    found = list(macros_as_calls(text))
    if others := _other_macros(text):
        macros, left = _Macros(text), _TIMES_READ * len(text)
        for mark, name in others:
            opening = mark.end() - 1
            if opening not in macros.closing or (left := left - macros.closing[opening] + opening) < 0:
                continue
            if name[1] == "macro_rules" and mark["defined"]:
                found += macros.definition(name.start(), mark["defined"], opening)
            elif not mark["defined"]:
                found += macros.use(name.start(), mark.start(), opening)
    return without_overlaps(found)


def _other_macros(text: str) -> list[tuple[re.Match[str], re.Match[str]]]:
    """The mark and the name of each that is not known to take expressions."""
    names = (
        (mark, _NAME.search(text, max(mark.start() - _LONGEST_NAME, 0), mark.start())) for mark in _MARK.finditer(text)
    )
    return [(mark, name) for mark, name in names if name and not _NO_OTHER_MACRO.fullmatch(name[1])]


def with_macros_in_mind(problem: str, text: str) -> str:
    """A macro may have a syntax of its own, which is no mistake of the author's."""
    return f"{problem} (a macro's own syntax can also cause this)" if _other_macros(text) else problem


class _Macros:
    def __init__(self, text: str) -> None:
        self._code = re.sub(_NO_CODE, lambda found: ("" if found[0][0] == "/" else "0").ljust(len(found[0])), text)
        """Comments are blank, and a text is a number."""
        self._parser = Parser(Language(tree_sitter_rust.language()))
        self.closing: dict[int, int] = {}
        """By the place of each opening bracket."""
        self._around: dict[int, int] = {}
        opened: list[int] = []
        for bracket in re.finditer(r"[()\[\]{}]", self._code):
            if bracket[0] in "([{":
                self._around[bracket.start()] = opened[-1] if opened else 0
                opened.append(bracket.start())
            elif opened:
                self.closing[opened.pop()] = bracket.start()

    def use(self, start: int, mark: int, opening: int) -> list[Replacement]:
        """Arguments become a call's, statements a block, and items stand for themselves."""
        code, closing = self._code, self.closing[opening]
        inside = code[opening + 1 : closing]
        if not (_LOGIC.search(inside) and re.search(r"\w", inside)):
            return []
        around = self._around[opening]
        head, tail = (
            ("fn f() {", "}") if _HOLDS_ITEMS.search(code, max(around - _LONGEST_NAME, 0), around) else ("", "")
        )
        if code[opening] != "{" and self._parses(f"f({inside})"):
            first = Replacement(start, opening + 1, f"{head}f(") if head else Replacement(mark, opening + 1, "(")
            return [first, Replacement(closing, closing + 1, f"){tail}")]
        if not self._is_code(inside):
            return []
        is_statement = code[max(start - _LONGEST_NAME, 0) : start].rstrip()[-1:] in ";{}]"
        before, after = "  " if is_statement and _ITEM.match(inside) else (head or "{", "}")
        return [Replacement(start, opening + 1, before), Replacement(closing, closing + 1, after)]

    def definition(self, start: int, name: str, opening: int) -> list[Replacement]:
        """Each rule becomes a function of the names in its pattern, unless it makes items."""
        found: list[Replacement] = []
        code, bodies = self._code, []
        done, place, ending = start, opening + 1, ""
        while (rule := _RULE.match(code, place)) and (pattern_end := self.closing.get(rule.end() - 1)):
            if not (arrow := _ARROW.match(code, pattern_end + 1)):
                return []
            first, last = arrow.end(), self.closing[arrow.end() - 1]
            parameters = ", ".join(
                f"{each}: T" for each in re.findall(r"\$(\w++)\s*+:", code[rule.end() : pattern_end])
            )
            head, tail = "  " if _ITEM.match(code, first) else (f"fn {name}({parameters}) {{", "}")
            marks = sorted(self._dollars(first, last))
            found += Replacement(done, first, ending + head), *marks
            pieces = zip([first, *(mark.stop for mark in marks)], [*(mark.start for mark in marks), last], strict=True)
            bodies.append("".join(code[a:b] for a, b in pieces))
            done, place, ending = last, last + 1, tail
        found.append(Replacement(done, self.closing[opening] + 1, ending))
        return found if bodies and self._is_code("} fn f() {".join(bodies)) else []

    def _dollars(self, start: int, stop: int) -> Iterator[Replacement]:
        """`$a` is read as `a`, and `$(a),*` as one `a`."""
        for dollar in re.compile(r"\$\(?").finditer(self._code, start, stop):
            yield Replacement(*dollar.span(), "")
            if dollar[0] == "$(" and (end := _REPEATS.match(self._code, self.closing[dollar.end() - 1])):
                yield Replacement(*end.span(), "")

    def _is_code(self, inside: str) -> bool:
        return len(_PROGRAM_WORDS.findall(inside)) >= _FEWEST_PROGRAM_WORDS or self._parses(inside)

    def _parses(self, statements: str) -> bool:
        source = f"fn f() {{{statements}}}".encode(errors="replace")
        return len(source) < _LONGEST_TRIED and not self._parser.parse(source).root_node.has_error
