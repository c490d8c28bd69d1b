"""Everything that is particular to C, and all that C++ shares with it."""

from indexer.languages.interface import Language

LANGUAGE = Language(name="c", title="C", family="c", endings=(".c", ".h"), is_terse=True, version=3)
