"""Jupyter notebooks. Their code cells are read as Python."""

from indexer.languages import python
from indexer.languages.interface import Language

LANGUAGE = Language(
    name="notebook",
    title="Jupyter notebook",
    family=python.LANGUAGE.family,
    endings=(".ipynb",),
    version=python.LANGUAGE.version,
)
