"""Takes the long expressions from a component's markup."""

import re
from collections.abc import Iterator
from html import unescape

from indexer.languages.html.scripts import SHORTEST_HANDLER, ScriptPart, on_own_lines, scripts_of

_START = re.compile(
    r"(?is)<!--.*?(?:-->|\Z)|<(?P<raw>script|style)[\s>].*?(?:</(?P=raw)\s*+>|\Z)|(?P<brace>\{)"
    r"""|(?<=\s)(?P<name>[@:#.\w\[\]-]++)\s*+=\s*+(?:"(?P<double>[^"]*+)"|'(?P<single>[^']*+)')"""
)
_BINDING = re.compile(r":|v-(?!on:|slot)")
_LOOP_NAMES = re.compile(r"(?s).*?\s(?:in|of)\s")
_TAG = re.compile(r"(?s)\s*+[#:@](?:else if|\w++)(.*?)(?:\s(?:as|then)\s[^\n]{0,200}+)?")
"""Svelte's `{#each a as b}` and the like."""
_BRACE = re.compile(r"""[{}]|"(?:[^"\\\n]++|\\.)*+"?|'(?:[^'\\\n]++|\\.)*+'?""")


def code_in(component: str) -> str:
    """Its scripts, handlers and expressions, each on its own lines."""
    return on_own_lines(component, sorted([*scripts_of(component), *_expressions(component)]))


def _expressions(component: str) -> Iterator[ScriptPart]:
    place, is_vue = 0, "<template" in component
    while found := _START.search(component, place):
        code, start, place = "", found.end(), found.end()
        if found["name"] and _BINDING.match(found["name"]):
            start, stop = found.span("single" if found["double"] is None else "double")
            if found["name"] == "v-for" and (names := _LOOP_NAMES.match(component, start, stop)):
                start = names.end()
            code = unescape(component[start:stop])
        elif found["brace"] and not is_vue:
            place = _closing_brace(component, start)
            code = tag[1] if (tag := _TAG.fullmatch(component, start, place)) else component[start:place]
        elif found["brace"] and component.startswith("{", start):
            place = component.find("}}", start) % (len(component) + 1)
            code = unescape(component[start + 1 : place])
        if len(code.strip()) >= SHORTEST_HANDLER:
            yield ScriptPart(start, place, f"({code});")


def _closing_brace(component: str, start: int) -> int:
    depth = 1
    for mark in _BRACE.finditer(component, start):
        if not (depth := depth + (mark[0] == "{") - (mark[0] == "}")):
            return mark.start()
    return len(component)
