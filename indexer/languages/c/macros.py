"""Macros, and what they expand to."""

import re
from dataclasses import dataclass

COMMENT = r"//(?:[^\n\\]++|\\\n?)*+|/\*(?:[^*]++|\*(?!/))*+(?:\*/)?"
_RAW_STRING = r"""R"(?P<fence>[^\s()\\"]{0,16})\((?s:.*?)(?:\)(?P=fence)"|\Z)"""
LITERAL = _RAW_STRING + r"""|"(?:[^"\\\n]++|\\(?s:.))*+"|'(?:[^'\\\n]|\\.){1,8}'"""

_DEFINITION = re.compile(r"\s*([\w$]+)(?:\(([^()]*)\))?(.*)", re.DOTALL)
_NAMES = re.compile(rf"{LITERAL}|[\w$]+")
_PIECES = re.compile(rf"{LITERAL}|[\w$]+|\s*##\s*|#\s*[\w$]+|[^\w$#\"'\s]+|(?s:.)")
_OPENING = re.compile(rf"(?:\s++|\\\n|{COMMENT})*+\(")
_IN_ARGUMENTS = re.compile(rf"{COMMENT}|{LITERAL}|[(),]|\n[ \t]*#")
_NO_CODE = re.compile(rf"({LITERAL})|{COMMENT}|\\\n|\n")

_DEEPEST = 64
_GROWTH, _HEADROOM = 8, 50_000
"""A file's macros may handle this many times its length, and this many characters more."""
_ALWAYS_ALLOWED = 200
"""For each use after that, so that one bomb does not switch off every other macro."""
_LONGEST_LOST_ARGUMENT = 200
"""A macro that throws away more is left as a call: what it is given is somebody's work."""


@dataclass(slots=True)
class Macro:
    name: str
    parameters: list[str] | None
    """None if it takes no brackets."""
    is_variadic: bool
    body: str
    is_sure: bool = True
    """Whether it is defined however the program is built."""
    is_used: bool = False
    pieces: list[str] | None = None


def defined_by(line: str) -> Macro | None:
    """The line is what follows `#define`."""
    if not (found := _DEFINITION.match(on_one_line(line))):
        return None
    name, listed, body = found.groups()
    if listed is None:
        return Macro(name, None, False, body.strip())
    parameters = [each.strip(". \t") or "__VA_ARGS__" for each in listed.split(",") if each.strip()]
    return Macro(name, parameters, "..." in listed, body.strip())


def on_one_line(code: str) -> str:
    """Without comments."""
    if "/" not in code and "\n" not in code:
        return code
    return _NO_CODE.sub(lambda found: (found[1] or " ").replace("\n", " "), code.replace("\\\n", ""))


class _TooLongError(Exception):
    pass


class Macros(dict[str, Macro]):
    """Those that are defined at one place of a file. A few lines can ask for gigabytes, so the work is bounded."""

    def __init__(self, file_length: int) -> None:
        super().__init__()
        self._allowance = _GROWTH * file_length + _HEADROOM
        self._open: list[str] = []
        self._used: list[Macro] = []

    def use_at(self, text: str, name: re.Match[str]) -> tuple[str, int] | None:
        """The code that this use of a macro stands for, on one line, and where the use ends."""
        self._allowance = max(self._allowance, _ALWAYS_ALLOWED)
        self._open.clear()
        self._used.clear()
        try:
            use = self._use(text, name[0], name.end(), 0)
        except _TooLongError:
            return None
        for macro in self._used:
            macro.is_used = True
        return use

    def _spend(self, characters: int) -> None:
        self._allowance -= characters
        if self._allowance < 0:
            raise _TooLongError

    def _use(self, text: str, name: str, stop: int, depth: int) -> tuple[str, int] | None:
        if depth > _DEEPEST:
            raise _TooLongError
        macro, arguments = self[name], list[str]()
        if macro.parameters is not None:
            if not (given := self._arguments(text, stop)):
                return None
            arguments, stop = given
        if (code := self._substituted(macro, arguments, depth)) is None:
            return None
        self._spend(len(code) + 8)
        self._used.append(macro)
        self._open.append(name)
        code = self._expanded(code, depth + 1)
        self._open.pop()
        # After `#define F REP`, the arguments of `F(i, n)` are those of REP.
        last = code.strip()
        if last in self and last != name and last not in self._open and self[last].parameters is not None:
            return self._use(text, last, stop, depth + 1) or (code, stop)
        return code, stop

    def _expanded(self, code: str, depth: int) -> str:
        pieces, done = list[str](), 0
        for name in _NAMES.finditer(code):
            is_macro = name[0] in self and name[0] not in self._open and name.start() >= done
            if is_macro and (use := self._use(code, name[0], name.end(), depth)):
                pieces += code[done : name.start()], use[0]
                done = use[1]
        return " ".join((*pieces, code[done:]))

    def _arguments(self, text: str, start: int) -> tuple[list[str], int] | None:
        if not (opening := _OPENING.match(text, start)):
            return None
        arguments, depth, first = [], 1, opening.end()
        for mark in _IN_ARGUMENTS.finditer(text, first, first + self._allowance):
            depth += (mark[0] == "(") - (mark[0] == ")")
            if not depth or (depth == 1 and mark[0] == ","):
                arguments.append(on_one_line(text[first : mark.start()]).strip())
                first = mark.end()
            if not depth or mark[0][0] == "\n":  # A directive among them must be read where it stands.
                self._spend(mark.end() - start)
                return None if depth else (arguments, mark.end())
        self._spend(len(text) - start)
        return None

    def _substituted(self, macro: Macro, arguments: list[str], depth: int) -> str | None:
        """None if the arguments do not fit."""
        parameters = macro.parameters or []
        if macro.is_variadic:
            arguments = [*arguments[: len(parameters) - 1], ",".join(arguments[len(parameters) - 1 :])]
        if not parameters and not any(arguments):
            return re.sub(r"\s*##\s*", "", macro.body) if "##" in macro.body else macro.body
        if len(arguments) != len(parameters):
            return None
        given, expanded = dict(zip(parameters, arguments, strict=True)), dict[str, str]()
        if macro.pieces is None:
            macro.pieces = [piece[0].strip() or " " for piece in _PIECES.finditer(macro.body)]
        pieces, code = macro.pieces, list[str]()
        self._spend(len(pieces))
        if any(len(value) > _LONGEST_LOST_ARGUMENT and name not in pieces for name, value in given.items()):
            return None
        for place, piece in enumerate(pieces):
            if piece in given:
                if "##" in pieces[max(place - 1, 0) : place + 2]:
                    if code[-2:] == [",", ""] and not given[piece]:  # `, ##__VA_ARGS__` with nothing.
                        code[-2] = ""
                    code.append(given[piece])
                else:
                    if piece not in expanded:
                        expanded[piece] = self._expanded(given[piece], depth + 1)
                    code.append(expanded[piece])
                self._spend(len(code[-1]))
            elif piece[0] == "#" and (quoted := given.get(piece[1:].strip())) is not None:
                code.append('"{}"'.format(re.sub(r'["\\]', r"\\\g<0>", quoted)))
                self._spend(len(quoted))
            else:
                code.append("" if piece == "##" else piece)
        return "".join(code)
