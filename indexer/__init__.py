"""Find copied source code. The verbs are the command line's, and return typed results."""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.2.0"

if TYPE_CHECKING:
    from indexer.api.index import Index as Index
    from indexer.api.with_index import check as check
    from indexer.api.with_index import forget as forget
    from indexer.api.with_index import import_reviews as import_reviews
    from indexer.api.with_index import index as index
    from indexer.api.with_index import lookup as lookup
    from indexer.api.with_index import migrate as migrate
    from indexer.api.with_index import reindex as reindex
    from indexer.api.with_index import remove as remove
    from indexer.api.with_index import reporting as reporting
    from indexer.api.with_index import review as review
    from indexer.api.with_index import review_history as review_history
    from indexer.api.with_index import reviews as reviews
    from indexer.api.with_index import roster as roster
    from indexer.api.with_index import set_role as set_role
    from indexer.api.with_index import status as status
    from indexer.api.with_index import submissions as submissions
    from indexer.api.with_index import withdraw_review as withdraw_review
    from indexer.api.without_index import compare as compare
    from indexer.api.without_index import compare_case as compare_case
    from indexer.api.without_index import person as person
    from indexer.api.without_index import scan as scan
    from indexer.errors import InputError as InputError
    from indexer.errors import PlagindexError as PlagindexError
    from indexer.errors import StoreError as StoreError
    from indexer.pipeline.explain import explain as explain
    from indexer.report.html import write_case_files as write_case_files
    from indexer.report.html import write_report as write_report
    from indexer.results import Result as Result
    from indexer.retrieval.parameters import LanguageModel as LanguageModel

# Loaded on first use, so that a command pays only for what it runs.
_EXPORTS = {
    "pipeline.explain": "explain",
    "api.index": "Index",
    "api.with_index": (
        "check forget import_reviews index lookup migrate reindex remove reporting review "
        "review_history reviews roster set_role status submissions withdraw_review"
    ),
    "api.without_index": "compare compare_case person scan",
    "errors": "InputError PlagindexError StoreError",
    "report.html": "write_case_files write_report",
    "results": "Result",
    "retrieval.parameters": "LanguageModel",
}
_MODULES = {name: module for module, names in _EXPORTS.items() for name in names.split()}
__all__ = list(_MODULES)


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module 'indexer' has no attribute {name!r}")
    return getattr(import_module(f"indexer.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return sorted([*globals(), *__all__])
