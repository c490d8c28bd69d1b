"""What the parser says of a script, before it is analysed."""

import re

import tree_sitter_javascript
from tree_sitter import Language, Node, Parser

_NO_CODE = frozenset({"comment", "html_comment", "string_fragment", "escape_sequence", "regex_pattern", "jsx_text"})


def _root(source: bytes) -> Node:
    return Parser(Language(tree_sitter_javascript.language())).parse(source).root_node


def top_level_statements(source: bytes) -> list[tuple[int, int]]:
    """In bytes."""
    return [node.byte_range for node in _root(source).named_children if node.type != "comment"]


class ParsedScript:
    def __init__(self, text: str) -> None:
        self._root = _root(re.sub(r"[^\x00-\x7f]", "x", text).encode())  # One byte for each character keeps the places.
        self.is_faultless = not self._root.has_error

    def is_code_at(self, place: int) -> bool:
        """As opposed to a comment or a text."""
        node = self._root.descendant_for_byte_range(place, place + 1)
        return node is not None and node.type not in _NO_CODE
