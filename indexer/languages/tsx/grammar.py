"""The syntax of TypeScript with JSX."""

from dataclasses import replace

import tree_sitter_typescript

from indexer.languages.javascript.syntax import ELEMENT_KINDS, merged
from indexer.languages.typescript.grammar import GRAMMAR as TYPESCRIPT
from indexer.languages.typescript.grammar import TYPED_KINDS

GRAMMAR = replace(
    TYPESCRIPT,
    language="tsx",
    tree_sitter=tree_sitter_typescript.language_tsx,
    kinds=merged(TYPED_KINDS, ELEMENT_KINDS),
)
