"""What the analysis needs to know about a programming language."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from re import Match, Pattern

from indexer.languages.kinds import NodeKind


@dataclass(frozen=True, eq=False)
class Grammar:
    tree_sitter: Callable[[], object]
    kinds: Mapping[NodeKind, str]
    """The grammar's node types for each kind, separated by spaces. Any other type only holds its children."""
    operators: Mapping[str, NodeKind]
    hidden_characters: Pattern[str]
    """What the compiler reads otherwise than the parser would."""
    hidden_signs: tuple[str, ...]
    """ASCII text without any of these has none, which is much quicker to see."""
    revealed: Callable[[Match[str]], str]
    mended: Callable[[bytes], bytes]
    """The same bytes, less the mistakes from which the parser does not recover."""
    stock_comments: tuple[str, ...]
    """What IDEs write into new files."""
    private_modifier: str
    exported_modifiers: str
    """All the modifiers, without spaces, of a class or instance method that outside code may use."""
    entry_points: str
    callbacks: str
    """Methods that a library calls on an object, so that no call of them shows in the code."""
    generated_methods: str
    generated_calls: str
    """What only generated methods call."""
    input_calls: str
    text_calls: str
    """What else an input helper may call."""
    boxes: str
    """Types whose `boxing_calls` only wrap a value."""
    boxing_calls: str
    unboxing_calls: str
