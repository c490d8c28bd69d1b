"""Only tests/report/test_page.py still imports this. Delete it once that uses the package root."""

from indexer.api.with_index import import_reviews, index

__all__ = ["import_reviews", "index"]
