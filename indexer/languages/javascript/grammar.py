"""JavaScript's syntax."""

import re
from string import ascii_uppercase

import tree_sitter_javascript

from indexer.languages.grammar import Binding, Formats, Grammar, TopLevel
from indexer.languages.javascript.executed import executed_code
from indexer.languages.javascript.highlights import HIGHLIGHTS
from indexer.languages.javascript.rewrites import REWRITES
from indexer.languages.javascript.routine import ROUTINE
from indexer.languages.javascript.source import COMMENTS, in_older_syntax
from indexer.languages.javascript.syntax import CARRIERS, ELEMENT_KINDS, KINDS, ROLES, merged, refine
from indexer.languages.kinds import NodeKind, NodeRole
from indexer.languages.operators import BINARY_OPERATORS, UNARY_OPERATORS

GRAMMAR = Grammar(
    language="javascript",
    tree_sitter=tree_sitter_javascript.language,
    highlights=HIGHLIGHTS,
    replacements=executed_code,
    tolerated=in_older_syntax,
    comments=COMMENTS,
    kinds=merged(
        KINDS, ELEMENT_KINDS, {NodeKind.DECLARATOR: "field_definition", NodeKind.STATEMENT: "using_declaration"}
    ),
    roles=merged(ROLES, {NodeRole.DECLARED: "field_definition.property"}),
    carriers=CARRIERS,
    refine=refine,
    idle_marks=b"'\"`;",
    unary_operators=UNARY_OPERATORS
    | {"typeof": NodeKind.TYPE_TEST, "delete": NodeKind.OPERATION, "void": NodeKind.WRAPPER},
    binary_operators=BINARY_OPERATORS
    | {"===": NodeKind.EQUAL, "!==": NodeKind.UNEQUAL, "??": NodeKind.OR, "**": NodeKind.POWER}
    | {"in": NodeKind.CONTAINS, "instanceof": NodeKind.TYPE_TEST},
    binding=Binding.DECLARATION,
    top_level=TopLevel.SCRIPT,
    hoists=True,
    calls_variables=True,
    type_initials=ascii_uppercase,
    rewrites=REWRITES,
    rewrite_frame="function f() { %s }",
    formats=Formats(placeholder=re.compile(rb"%[dfos]"), conversions="String", printers="log"),
    routine=ROUTINE,
)
