"""The code of a file as the preprocessor hands it on, without looking at any other file. Lines keep their numbers."""

import re
from dataclasses import dataclass, field

from indexer.languages.c.conditions import Value, value_of
from indexer.languages.c.macros import COMMENT, LITERAL, Macro, Macros, defined_by, on_one_line
from indexer.languages.c.vocabulary import VOCABULARY
from indexer.languages.grammar import Replacement

_CONDITIONAL = "if|ifdef|ifndef|elif|elifdef|elifndef|else|endif"
_OBEYED = rf"define|undef|pragma|line|error|warning|{_CONDITIONAL}"
_GAP = r"(?:[ \t]|\\\n|/\*[^*\n]*+\*/)*+"
_IS_NEEDED = re.compile(rf"#{_GAP}(?:(?:{_OBEYED})\b|include[^\n]*+(?<=[ \t]))")
_PARTS = re.compile(
    rf"""{COMMENT}|{LITERAL}|[\w$]++(?P<split>(?:\\\n[\w$]++)++)?"""
    rf"""|(?:\#|%:){_GAP}(?P<directive>{_OBEYED}|include)\b"""
    r"""(?P<rest>(?:[^\n\\/"']++|\\\n?|"(?:[^"\\\n]|\\(?s:.))*+"|'(?:[^'\\\n]|\\.)++'|["']"""
    r"""|/\*(?:[^*]++|\*(?!/))*+\*/(?![ \t]*+(?:\n|\Z))|/(?![/*]))*+)"""
)
_LEXEME = re.compile(r"\w+|[^\s\w(){};,]")
_NOT_FOR_A_FUNCTION = re.compile(rf"{LITERAL}|(?P<mark>{COMMENT}|\\(?=\n)|\s*##\s*|#)")
_MAIN = re.compile(r"main\s*\([^()]*\)\s*\{")

_LARGEST_DEAD_SECTION = 50
"""In words and operators. A larger one is somebody's work, and is read like code that was commented out."""
_LONGEST_HEAD = 1000
"""In characters, of a branch that opens a block and leaves it open."""
_SHORTEST_UNUSED_MACRO = 200
"""In a program's main file. Shorter ones are a personal library."""


def preprocessed(text: str) -> list[Replacement]:
    if not (_IS_NEEDED.search(text) or "\\\n" in text or "%:" in text):
        return []
    return _Preprocessor(text).replacements()


@dataclass
class _Conditional:
    """From `#if` to `#endif`."""

    start: int
    """Of the current branch."""
    is_sure: bool
    is_likely: bool
    """Both are about all the conditionals around it."""
    taken: Value = field(default=Value(0, True))
    """Whether an earlier branch was."""
    open_branches: list[tuple[int, int]] = field(default_factory=list)


class _Preprocessor:
    """Every branch is read that some build could take."""

    def __init__(self, text: str) -> None:
        self._text, self._macros = text, Macros(len(text))
        self._found: list[Replacement] = []
        self._definitions: list[tuple[Macro, re.Match[str]]] = []
        self._conditionals: list[_Conditional] = []
        self._is_dead, self._is_sure, self._is_likely = False, True, True
        self._dead_depth = 0
        """How many conditionals are open inside a dead branch."""

    def replacements(self) -> list[Replacement]:
        text, macros, done = self._text, self._macros, 0
        for part in _PARTS.finditer(text):
            if part.lastindex is None:  # Nearly always, so this path is kept short.
                if part[0] not in macros or self._is_dead or part.start() < done:
                    continue
                if use := macros.use_at(text, part):
                    code, done = use
                    self._replace(part.start(), done, f" {code} ")
            elif part.start() < done:
                continue
            elif part["directive"]:
                self._obey(part)
            elif part["split"] and not self._is_dead:
                self._replace(*part.span(), part[0].replace("\\\n", ""))
        if self._is_dead:  # It does not compile, so there is no telling what was meant to be dead.
            self._comment_out(self._conditionals[-1].start, len(text))
        return self._with_unused_macros()

    def _replace(self, start: int, stop: int, code: str = "") -> None:
        if start < stop:
            self._found.append(Replacement(start, stop, code + "\n" * self._text.count("\n", start, stop)))

    def _obey(self, line: re.Match[str]) -> None:
        directive, rest = line["directive"], line["rest"]
        if self._is_dead and (self._dead_depth or not directive.startswith(("el", "end"))):
            self._dead_depth += directive.startswith("if") - (directive == "endif")
            return
        if directive == "include":  # The parser takes no space at the end of its line.
            self._replace(line.start() + len(line[0].rstrip(" \t")), line.end())
            return
        if directive == "define":
            self._define(line)
        elif directive == "undef":
            self._undefine(on_one_line(rest).strip())
        elif directive.startswith("if"):
            self._conditionals.append(_Conditional(0, self._is_sure, self._is_likely))
            self._begin_branch(line)
        elif directive.startswith(("el", "end")) and self._conditionals:
            self._end_branch(line.start())
            if directive == "endif":
                self._end_conditional()
            else:
                self._begin_branch(line)
        self._replace(*line.span())

    def _define(self, line: re.Match[str]) -> None:
        if macro := defined_by(line["rest"]):
            macro.is_sure = self._is_sure
            self._definitions.append((macro, line))
            if self._is_likely or not (macro.name in self._macros or macro.name in VOCABULARY.identifiers):
                self._macros[macro.name] = macro
            elif macro.name in self._macros:
                self._macros[macro.name].is_sure = False

    def _undefine(self, name: str) -> None:
        if name in self._macros:
            self._macros[name].is_sure = False
            if self._is_likely:
                del self._macros[name]

    def _begin_branch(self, line: re.Match[str]) -> None:
        conditional, directive = self._conditionals[-1], line["directive"]
        test = "!defined " if directive.endswith("ndef") else "defined " if directive.endswith("def") else ""
        own = Value(1, True) if directive == "else" else value_of(test + on_one_line(line["rest"]), self._macros)
        holds, taken = bool(own.number), conditional.taken
        self._is_dead = (own.is_sure and not holds) or (taken.is_sure and bool(taken.number))
        self._is_sure = conditional.is_sure and own.is_sure and taken.is_sure
        self._is_likely = conditional.is_likely and holds and not taken.number
        conditional.start = line.end()
        if not self._is_dead:
            conditional.taken = Value(holds or taken.number, own.is_sure)

    def _end_branch(self, stop: int) -> None:
        start = self._conditionals[-1].start
        if not self._is_dead:
            self._conditionals[-1].open_branches.append((start, stop))
        elif len(_LEXEME.findall(self._text, start, stop)) > _LARGEST_DEAD_SECTION:
            self._comment_out(start, stop)
        else:
            self._replace(start, stop)

    def _end_conditional(self) -> None:
        """Branches that each open the same block cannot all be read. The longest is."""
        conditional, text = self._conditionals.pop(), self._text
        self._is_dead, self._is_sure, self._is_likely = False, conditional.is_sure, conditional.is_likely
        branches = conditional.open_branches
        are_heads = len(branches) > 1 and all(stop - start <= _LONGEST_HEAD for start, stop in branches)
        if are_heads and all(text.count("{", *each) > text.count("}", *each) for each in branches):
            branches.remove(max(branches, key=lambda each: each[1] - each[0]))
            first = len(self._found)
            while first and self._found[first - 1].start >= branches[0][0]:
                first -= 1
            self._found[first:] = [
                each for each in self._found[first:] if not any(start <= each.start < stop for start, stop in branches)
            ]
            for branch in branches:
                self._comment_out(*branch)

    def _comment_out(self, start: int, stop: int) -> None:
        for line in re.compile(r"\n(?=[ \t]*+\S)").finditer(self._text, start, stop):
            self._found.append(Replacement(*line.span(), "\n//"))

    def _with_unused_macros(self) -> list[Replacement]:
        """Another file may use them. Each becomes a function in a comment, which is read if it can be parsed."""
        found = {each.start: each for each in self._found}
        unused = [(macro, line) for macro, line in self._definitions if not macro.is_used and line.start() in found]
        shortest = _SHORTEST_UNUSED_MACRO if unused and _MAIN.search(self._text) else 1
        for macro, line in unused:
            is_code = macro.parameters is not None or ";" in macro.body
            if is_code and len(macro.body) >= shortest and "*/" not in macro.body:
                found |= {each.start: each for each in self._as_function(macro, line)}
        return sorted(found.values())

    def _as_function(self, macro: Macro, line: re.Match[str]) -> list[Replacement]:
        text, stop = self._text, line.start() + len(line[0].rstrip("\\ \t\n"))
        name = text.find(macro.name, line.start("rest"), stop)
        body = name + len(macro.name) if macro.parameters is None else text.find(")", name, stop) + 1
        if name < 0 or not name < body < stop:
            return []
        pieces = [Replacement(line.start(), body, f"/*void {macro.name}(){{")]
        for part in _NOT_FOR_A_FUNCTION.finditer(text, body, stop):
            if part["mark"]:
                pieces.append(Replacement(*part.span(), ""))
        last = pieces.pop() if pieces[-1].stop == stop else Replacement(stop - 1, stop, text[stop - 1])
        pieces.append(Replacement(last.start, line.end(), last.code + ";}*/"))
        return [each._replace(code=each.code + "\n" * text.count("\n", each.start, each.stop)) for each in pieces]
