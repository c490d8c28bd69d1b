"""TypeScript projects lie on disk as JavaScript's do."""

from dataclasses import replace

from indexer.languages.conventions import Conventions
from indexer.languages.javascript.conventions import CONVENTIONS as JAVASCRIPT

CONVENTIONS = replace(JAVASCRIPT, resembles=Conventions.resembles, interpreters=frozenset({"ts-node", "tsx"}))
