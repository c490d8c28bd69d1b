"""Everything that is particular to Go."""

from indexer.languages.interface import Language

LANGUAGE = Language(name="go", title="Go", family="go", endings=(".go",), version=1)
