"""Everything that is particular to Kotlin."""

from indexer.languages.interface import Language

LANGUAGE = Language(name="kotlin", title="Kotlin", family="kotlin", endings=(".kt", ".kts"), version=1)
