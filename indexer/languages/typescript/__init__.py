"""TypeScript, which reads as JavaScript: its types add nothing."""

from indexer.languages.interface import Language

LANGUAGE = Language(
    name="typescript", title="TypeScript", family="javascript", endings=(".ts", ".mts", ".cts"), version=2
)
