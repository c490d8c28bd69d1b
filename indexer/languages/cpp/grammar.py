"""C++'s syntax."""

from dataclasses import replace

from indexer.languages.c import grammar

GRAMMAR = replace(grammar.GRAMMAR, language="cpp")
