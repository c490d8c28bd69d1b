"""Find copied source code. The verbs are the command line's, and return typed results."""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"

if TYPE_CHECKING:
    from indexer.api.keeping import import_reviews as import_reviews
    from indexer.api.keeping import migrate as migrate
    from indexer.api.keeping import remove as remove
    from indexer.api.keeping import review as review
    from indexer.api.keeping import reviews as reviews
    from indexer.api.keeping import roster as roster
    from indexer.api.keeping import status as status
    from indexer.api.keeping import submissions as submissions
    from indexer.api.keeping import withdraw_review as withdraw_review
    from indexer.api.keeping_sources import forget as forget
    from indexer.api.keeping_sources import index as index
    from indexer.api.keeping_sources import reindex as reindex
    from indexer.api.keeping_sources import set_role as set_role
    from indexer.api.scanning import compare as compare
    from indexer.api.scanning import scan as scan
    from indexer.api.searching import check as check
    from indexer.api.searching import compare_case as compare_case
    from indexer.api.searching import lookup as lookup
    from indexer.api.searching import reporting as reporting
    from indexer.errors import InputError as InputError
    from indexer.errors import PlagindexError as PlagindexError
    from indexer.errors import StoreError as StoreError
    from indexer.pipeline.explain import explain as explain
    from indexer.results import Result as Result
    from indexer.retrieval.parameters import LanguageModel as LanguageModel

# Loaded on first use, so that a command pays only for what it runs.
_EXPORTS = {
    "pipeline.explain": "explain",
    "api.keeping": "import_reviews migrate remove review reviews roster status submissions withdraw_review",
    "api.keeping_sources": "forget index reindex set_role",
    "api.scanning": "compare scan",
    "api.searching": "check compare_case lookup reporting",
    "errors": "InputError PlagindexError StoreError",
    "results": "Result",
    "retrieval.parameters": "LanguageModel",
}
_MODULES = {name: module for module, names in _EXPORTS.items() for name in names.split()}
__all__ = list(_MODULES)


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module 'indexer' has no attribute {name!r}")
    return getattr(import_module(f"indexer.{_MODULES[name]}"), name)
