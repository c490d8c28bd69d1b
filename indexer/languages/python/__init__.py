"""Everything that is particular to Python."""

from indexer.languages.interface import Language

LANGUAGE = Language(
    name="python", title="Python", family="python", endings=(".py", ".pyw", ".py3"), is_terse=True, version=2
)
