"""Where a script's top-level statements lie."""

import tree_sitter_javascript
from tree_sitter import Language, Parser


def top_level_statements(source: bytes) -> list[tuple[int, int]]:
    """In bytes."""
    root = Parser(Language(tree_sitter_javascript.language())).parse(source).root_node
    return [node.byte_range for node in root.named_children if node.type != "comment"]
