"""Vue's words are listed with JavaScript's."""

from indexer.languages.javascript.vocabulary import VOCABULARY

__all__ = ["VOCABULARY"]
