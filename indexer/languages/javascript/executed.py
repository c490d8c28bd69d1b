"""Reads the text that `eval` or `Function` runs as the code that it is."""

import re
from collections.abc import Iterator
from contextlib import suppress

from indexer.languages.grammar import Replacement
from indexer.languages.replacing import without_overlaps

_LITERAL = r"""(?:"(?:[^"\\\n]++|\\.)*+"|'(?:[^'\\\n]++|\\.)*+'|`(?:[^`\\]++|\\.)*+`)"""
_TEXT = (
    rf"(?P<text>{_LITERAL}(?:\s*+\+\s*+{_LITERAL})*+|atob\(\s*+{_LITERAL}\s*+\)"
    rf"|\[\s*+(?:{_LITERAL}\s*+,?\s*+)++\]\s*+\.join\({_LITERAL}\))"
)
_CALL = (
    r"(?s)(?<![\w$.])(?:(?:window\.|globalThis\.)?eval|\(0, ?eval\)|(?P<function>(?:new\s++)?Function))\s*+\(\s*+"
    r"""(?P<parameters>(?:["'][\w$, .]*+["']\s*+,\s*+(?!\)))*+)"""
    rf"(?:{_TEXT}|(?P<name>[\w$]++))\s*+,?\s*+\)"
)
_STORED = rf"(?s)\b(?:const|let|var)\s++(?P<name>[\w$]++)\s*+=\s*+{_TEXT}"
_ESCAPE = r"(?s)\\(?:x(?P<code>[\da-fA-F]{2})|u(?P<wide>[\da-fA-F]{4})|(?P<letter>.))|\$\{[^{}\n]*+\}"
_LETTERS = {"n": "\n", "t": "\t", "r": "", "\n": ""}
_SHORTEST_PROGRAM = 80
"""A shorter text that is stored or filled in is a value, as a calculator's sum is."""


def executed_code(text: str) -> Iterator[Replacement]:
    if ("eval" not in text and "Function" not in text) or not (calls := list(re.finditer(_CALL, text))):
        return
    from indexer.languages.javascript.parsed import ParsedScript

    script, names = ParsedScript(text), set()
    wrapped: list[tuple[re.Match[str], tuple[str, str]]] = []
    for call in (call for call in calls if script.is_code_at(call.start())):
        if call["name"]:
            names.add(call["name"])
        elif "${" not in call["text"] or len(call["text"]) >= _SHORTEST_PROGRAM:
            wrapped.append((call, _frame(call)))
    for stored in re.finditer(_STORED, text) if names else ():
        if stored["name"] in names and len(stored["text"]) >= _SHORTEST_PROGRAM and script.is_code_at(stored.start()):
            wrapped.append((stored, ("", "\n")))
    # What is no whole program could open a string or a comment, and so hide the code after it.
    whole = (each for each in wrapped if ParsedScript(_code_of(each[0])).is_faultless)
    yield from without_overlaps(one for found, frame in whole for one in _unwrapped(found, *frame))


def _code_of(whole: re.Match[str]) -> str:
    pieces, done = list[str](), whole.start()
    for start, stop, code in _unwrapped(whole, "", "\n"):
        pieces += whole.string[done:start], code
        done = stop
    return "".join(pieces)


def _frame(call: re.Match[str]) -> tuple[str, str]:
    """Statements can stand only where the call is a statement. Elsewhere they need a function."""
    text, start, stop = call.string, *call.span()
    is_statement = text[max(start - 80, 0) : start].rstrip(" \t")[-1:] in "\n;{}" and text[stop : stop + 1] in "\n;"
    if is_statement and not call["function"]:
        return "", "\n"
    parameters = re.sub("""["']""", "", call["parameters"])
    return f"(function ({parameters}) {{", "\n})"


def _unwrapped(whole: re.Match[str], opening: str, closing: str) -> Iterator[Replacement]:
    """Only quotes and escapes are replaced, so that a match still points at its own characters."""
    text, literals = whole.string, list(re.compile(_LITERAL, re.DOTALL).finditer(whole.string, *whole.span("text")))
    if whole["text"].startswith("atob"):
        import base64

        with suppress(ValueError):
            yield Replacement(*whole.span(), opening + base64.b64decode(literals[0][0][1:-1]).decode() + closing)
        return
    joint = re.sub(_ESCAPE, _meaning, literals.pop()[0][1:-1]) if whole["text"].startswith("[") else ""
    done = whole.start()
    for literal in literals:
        yield Replacement(done, literal.start() + 1, joint if done > whole.start() else opening)
        done = literal.end() - 1
        for escape in re.compile(_ESCAPE).finditer(text, literal.start(), done):
            if escape[0][0] == "\\" or literal[0][0] == "`":
                yield Replacement(*escape.span(), _meaning(escape))
    yield Replacement(done, whole.end(), closing)


def _meaning(escape: re.Match[str]) -> str:
    """A value that is filled in becomes a name."""
    if digits := escape["code"] or escape["wide"]:
        return chr(int(digits, 16))
    return _LETTERS.get(escape["letter"], escape["letter"]) if escape["letter"] else "_"
