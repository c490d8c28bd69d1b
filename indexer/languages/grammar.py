"""What the analysis needs to know about a programming language. docs/languages.md has an example."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import field
from enum import Enum, Flag, auto
from re import Pattern
from typing import NamedTuple

from indexer.frozen import frozen
from indexer.languages.kinds import NodeKind, NodeRole
from indexer.languages.node_sets import NodeSet


class Replacement(NamedTuple):
    """The compiler reads `code` where the file has the characters from `start` to `stop`."""

    start: int
    stop: int
    code: str


class Binding(Enum):
    """What makes a name a local variable."""

    DECLARATION = auto()
    """Each name in the role `DECLARED` is a new variable, until its block ends."""
    ASSIGNMENT = auto()
    """Only a function's first such name is, and it lasts until the function ends."""


class TopLevel(Enum):
    """What statements outside every function are."""

    DECLARATIONS = auto()
    SCRIPT = auto()
    """The program itself. Each run of them is a member."""


class Pass(Flag):
    """The rewritings that undo disguises. A language leaves out those that its meaning does not allow."""

    SHORT_FORMS = auto()
    CONSTANTS = auto()
    DEAD_CODE = auto()
    INLINING = auto()
    BRANCHES = auto()
    COMPARISONS = auto()
    ALL = SHORT_FORMS | CONSTANTS | DEAD_CODE | INLINING | BRANCHES | COMPARISONS


@frozen(eq=False, kw_only=True)
class Comments:
    """What it takes to find code that was commented out."""

    line: bytes
    block: tuple[bytes, bytes] | None = None
    documentation: bytes | tuple[bytes, ...] = ()
    quotes: tuple[bytes, ...] = ()
    """Those of long strings, where a string that stands alone as a statement is documentation."""
    statement_end: bytes = b""
    """A comment without this holds no code."""
    body_start: bytes
    """One without this holds no method."""
    code_line: Pattern[bytes]
    """Matches a stripped line that is more like code than prose. The parser has the last word."""
    surroundings: Mapping[str, tuple[bytes, bytes]]
    """For each node type that can hold code: what makes a file of that code, put before and after it."""


@frozen
class Modifiers:
    private: str = ""
    exported: str = ""
    """All the modifiers, without spaces, of a class or instance method that outside code may use."""


@frozen
class Boxes:
    """Types and calls that only wrap or unwrap a value."""

    types: str = ""
    boxing_calls: str = ""
    unboxing_calls: str = ""


@frozen
class Formats:
    """The ways of putting values into a text, besides `+` and interpolation."""

    placeholder: Pattern[bytes]
    methods: str = ""
    """Of a string, which fill its placeholders. So does `%`."""
    conversions: str = ""
    """Functions that make a text of one value."""
    printers: str = ""
    """Functions that join their arguments."""


@frozen
class Routine:
    """What IDEs write, libraries dictate and everyone borrows."""

    entry_points: str = ""
    callbacks: str = ""
    """Methods that a library calls on an object, so that no call of them shows in the code."""
    generated_methods: str = ""
    generated_calls: str = ""
    """What only generated methods call."""
    input_calls: str = ""
    text_calls: str = ""
    """What else an input helper may call."""
    stock_comments: tuple[str, ...] = ()
    """The words that IDEs write into new files."""


@frozen(eq=False, kw_only=True)
class Grammar:
    """Lists of node types, places and names are strings, separated by spaces."""

    language: str
    tree_sitter: Callable[[], object]
    highlights: str = ""
    """The tree-sitter query that colours the code."""

    replacements: Callable[[str], Iterable[Replacement]] = lambda text: ()
    """How the code is taken from a file: in order, and without overlaps. Positions are mapped back through them."""
    tolerated: Callable[[bytes], bytes] = lambda source: source
    """As many bytes, less what the parser rejects although it is no mistake of the author's code."""
    mended: Callable[[bytes], bytes] = lambda source: source
    """As many bytes, less the mistakes from which the parser does not recover."""
    located: Callable[[str, str], str] = lambda problem, _text: problem
    """A notice that names a line of the text, with that line as the file's author would look for it."""
    comments: Comments | None = None

    kinds: Mapping[NodeKind, str]
    """The node types of each kind. Any other type only holds its children."""
    roles: Mapping[NodeRole, str]
    """The places of each role: `type.field`, or `type` for every child. Where there is no field, `type.0` counts."""
    carriers: Mapping[NodeRole, str] = field(default_factory=dict)
    """Places that take a role over from the node that holds them, as `sort` takes `CALLED` from `a.sort`."""
    refine: Callable[[NodeSet], None] | None = None
    """Is given all nodes, and corrects the kinds and roles that depend on more than a type and a field."""
    idle_marks: bytes = b""
    """Punctuation that is a matter of taste, such as the kind of quotes. It counts in no spelling."""
    unary_operators: Mapping[str, NodeKind]
    binary_operators: Mapping[str, NodeKind]
    """Without spaces. An assignment such as `*=` is known by the operator before its equals sign."""

    binding: Binding
    top_level: TopLevel
    hoists: bool = False
    """Whether a variable can be used before its declaration, after its block or, if it is global, in another file."""
    calls_variables: bool = False
    """Whether functions are values, so that `f()` can read a variable and `f` can name a function."""
    own_object: str = ""
    """Ordinary names that stand for the object itself."""
    type_initials: str = ""
    """By custom, an undeclared name that begins with one of these is a type."""

    rewrites: tuple[tuple[str, str], ...] = ()
    """Pairs of a statement or expression and its normal form, in the language itself. They apply in order.

    `_a` stands for any one node, and `_rest_` for any run of statements or arguments. Any other `_name` in a normal
    form is a new variable. If the form ends in one, the statements before it go before the statement that matched.
    """
    rewrite_frame: str = "%s"
    """What makes a file of such a snippet. If it adds a block, the snippet is all of that block."""
    formats: Formats | None = None
    passes: Pass = Pass.ALL
    modifiers: Modifiers = Modifiers()
    boxes: Boxes = Boxes()
    routine: Routine = Routine()
