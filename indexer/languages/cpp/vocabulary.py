"""The same as C's, since a header may be in either."""

from indexer.languages.c.vocabulary import VOCABULARY

__all__ = ["VOCABULARY"]
