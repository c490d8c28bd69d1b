"""Everything that is particular to Rust."""

from indexer.languages.interface import Language

LANGUAGE = Language(name="rust", title="Rust", family="rust", endings=(".rs",), version=2)
