"""The folders of its projects are stated with JavaScript's."""

from indexer.languages.conventions import Conventions

CONVENTIONS = Conventions()
