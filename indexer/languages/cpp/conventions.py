"""C++ projects lie on disk as those in C do."""

from dataclasses import replace

from indexer.languages.c import conventions
from indexer.languages.c.dialect import is_cpp

CONVENTIONS = replace(
    conventions.CONVENTIONS,
    resembles=lambda text: conventions.is_c_or_cpp(text) and is_cpp(text),
    shared_endings=frozenset({".c", ".h"}),
    claims=lambda _name, text: is_cpp(text),
)
