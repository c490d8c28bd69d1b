"""C++. It is read by the same tables as C, so a copy cannot hide behind the other's ending."""

from indexer.languages import c
from indexer.languages.interface import Language

LANGUAGE = Language(
    name="cpp",
    title="C++",
    family=c.LANGUAGE.family,
    endings=(
        *(".cpp", ".cc", ".cxx", ".c++", ".cp", ".cppm", ".ixx", ".ino", ".cu"),
        *(".hpp", ".hh", ".hxx", ".h++", ".cuh", ".tpp", ".ipp", ".tcc", ".txx", ".inl"),
    ),
    is_terse=c.LANGUAGE.is_terse,
    version=c.LANGUAGE.version,
)
