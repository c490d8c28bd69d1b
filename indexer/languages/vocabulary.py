"""What everyone who writes a language uses, and so says nothing about who wrote a file."""

from indexer.frozen import frozen


@frozen
class Vocabulary:
    identifiers: frozenset[str]
    """Keywords and names from the standard library, as they are spelt. Each of their words counts by itself too."""
    folder_line: str
    """A regular expression for the start of a line of code that names the author's own folders."""
