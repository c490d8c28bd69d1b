"""How the languages without a grammar are written, as far as their lexers do not say."""

from collections.abc import Mapping
from dataclasses import field
from enum import Enum, auto

from indexer.frozen import frozen
from indexer.languages.interface import Language
from indexer.languages.lexed import LEXED


class Shape(Enum):
    BLOCKS = auto()
    """Definitions begin with a keyword or a type, and calls have brackets."""
    COMMANDS = auto()
    """As blocks, but a line's first word is called."""
    LISTS = auto()
    EQUATIONS = auto()
    BINDINGS = auto()
    CLAUSES = auto()
    QUERIES = auto()
    INSTRUCTIONS = auto()
    DATA = auto()
    """Markup and the like. Its words are not names that could be changed."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


@frozen
class Style:
    shape: Shape = Shape.BLOCKS
    name: str = r"[^\W\d]\w*"
    """A regular expression."""
    ignores_case: bool = False
    library: frozenset[str] = frozenset()
    """Where calls look like variables, the usual functions count as keywords."""
    not_reserved: frozenset[str] = frozenset()
    """The lexer takes them for keywords, although they are usual as names."""
    usual: frozenset[str] = frozenset()
    """Everyone writes them, although the lexer does not know them. Anonymous output may show them."""
    optional: frozenset[str] = frozenset()
    """Keywords that can be left out with no change of meaning."""
    same: Mapping[str, str] = field(default_factory=dict)
    """Operators that mean what another does."""


DEFINING = _words(
    "def defp defmodule defmacro function func fun fn sub proc procedure subroutine method class object trait struct "
    "extension contract module task always always_ff always_comb initial entity architecture process program "
    "theorem lemma fixpoint definition inductive constructor"
)
MODIFIERS = _words("public private protected internal static final override virtual local my our export pub const")
FILLERS = _words("end begin then do done fi esac of endif endwhile endfor endfunction endcase endmodule")
"""They only mark where a block begins or ends, as braces do."""
IMPORTING = _words("import require require_once require_relative include include_once use using library package")

_FUNCTIONAL = _words(
    "map filter foldr foldl fold_left fold_right zip zipWith length head tail hd tl reverse rev concat concatMap take "
    "drop takeWhile dropWhile elem null fst snd not div mod abs show read print putStrLn error failwith otherwise "
    "return replicate lookup maximum minimum List Just Nothing Some None SOME NONE True False Left Right"
)
_PRIMED = r"[^\W\d][\w']*"
_WITH_SIGIL = r"[$@]*[^\W\d]\w*"
_LISP = Style(Shape.LISTS, r"(?![-+]?\d)[^\s()\[\]{}'`,;\"#@]+")
_EQUATIONS = Style(Shape.EQUATIONS, _PRIMED, library=_FUNCTIONAL)
_BINDINGS = Style(Shape.BINDINGS, _PRIMED, library=_FUNCTIONAL)
_CASELESS = Style(ignores_case=True)
_COLUMNS = _words(
    "name names date time timestamp year month day hour minute second text value data type state level position "
    "role user number size source result class language location owner method section sequence start work public"
)
_MACHINE_WORDS = _words(
    "globl asciiz ascii addi addiu addu subu andi ori xori slt slti sltu sll srl sra slli srli srai lui lw sw lb lbu "
    "sb lh sh beq bne blt bge bgt ble beqz bnez bltz bgez bgtz blez jal jalr jr mfhi mflo mul mult syscall ecall mv "
    "nop ra sp fp gp mov movl movq movzx leaq addq addl subq subl imul idiv xor cmp cmpl cmpq jmp je jne jz jnz jl "
    "jle jg jge inc dec pushq popq ret shl shr eax ebx ecx edx esi edi esp ebp rax rbx rcx rdx rsi rdi rsp rbp db dw "
    "equ ldr str ldrb strb bl bx lr pc lsl lsr svc"
)
_BY_FAMILIES = {
    "scheme common-lisp emacs-lisp clojure hylang fennel janet shen pddl wast": _LISP,
    "haskell elm idris agda lean4 clean cryptol": _EQUATIONS,
    "ocaml sml fsharp fstar futhark": _BINDINGS,
    "prolog erlang logtalk elpi": Style(Shape.CLAUSES, library=_words("is mod rem")),
    "sql sparql cypher pig": Style(
        Shape.QUERIES,
        ignores_case=True,
        not_reserved=_COLUMNS,
        optional=_words("as inner outer asc"),
        same={"!=": "<>"},
    ),
    "assembly jasmin": Style(
        Shape.INSTRUCTIONS, r"[.%$]?[^\W\d][\w.]*|\$\d\d?(?=,\s*\$)", ignores_case=True, usual=_MACHINE_WORDS
    ),
    "shell tcl": Style(Shape.COMMANDS),
    "batch powershell": Style(Shape.COMMANDS, r"[^\W\d]\w*(?:-[^\W\d]\w*)?", ignores_case=True),
    "splus": Style(name=r"[^\W\d][\w.]*", same={"<-": "="}),
    "php perl perl6 ruby cr": Style(name=_WITH_SIGIL),
    "fortran delphi ada vhdl basic cobol sas abap eiffel portugol rexx foxpro": _CASELESS,
}
_BY_FAMILY = {family: style for families, style in _BY_FAMILIES.items() for family in families.split()}
_PROGRAMMING = frozenset(language.name for language in LEXED)
_USUAL, _DATA = Style(), Style(Shape.DATA)


def style_of(language: Language) -> Style:
    if language.name not in _PROGRAMMING:
        return _DATA
    return _BY_FAMILY.get(language.family, _USUAL)
