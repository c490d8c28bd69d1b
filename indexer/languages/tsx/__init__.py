"""TypeScript with JSX. It has a parser of its own, because `<T>x` is a cast in one and an element in the other."""

from indexer.languages.interface import Language

LANGUAGE = Language(name="tsx", title="TSX", family="javascript", endings=(".tsx",), version=2)
