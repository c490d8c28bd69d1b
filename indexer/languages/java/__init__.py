"""Everything that is particular to Java."""

from indexer.languages.interface import Language

LANGUAGE = Language(name="java", title="Java", family="java", endings=(".java", ".pde"), version=2)
