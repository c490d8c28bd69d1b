"""A component is read for its scripts and its long expressions."""

from indexer.languages.conventions import Conventions
from indexer.languages.vue.expressions import code_in

CONVENTIONS = Conventions(code_of=code_in, package_files=frozenset({"index.vue"}))
