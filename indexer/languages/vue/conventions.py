"""A component is read for its scripts and its long expressions."""

from indexer.languages.conventions import Conventions


def _code_in(component: str) -> str:
    from indexer.languages.vue.expressions import code_in  # Every run loads the conventions, and few need this.

    return code_in(component)


CONVENTIONS = Conventions(code_of=_code_in, package_files=frozenset({"index.vue"}))
