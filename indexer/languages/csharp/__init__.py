"""Everything that is particular to C#."""

from indexer.languages.interface import Language

LANGUAGE = Language(name="csharp", title="C#", family="csharp", endings=(".cs", ".csx"), version=1)
