"""A component is read for its scripts."""

from indexer.languages.conventions import Conventions
from indexer.languages.html.scripts import scripts_in

CONVENTIONS = Conventions(code_of=scripts_in, package_files=frozenset({"index.vue"}))
