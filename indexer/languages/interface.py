"""What a language states about itself."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from indexer.frozen import frozen

if TYPE_CHECKING:
    from indexer.languages.grammar import Grammar


@frozen
class Language:
    """Its parts are modules of its package, loaded on first use, so that a run pays only for what it reads."""

    name: str
    """As indexes store it."""
    title: str
    family: str
    """Files are compared within a family."""
    endings: tuple[str, ...]
    """In lower case, with the dot."""
    is_code: bool = True
    version: int = 0
    """Raised whenever a change of the language's tables gives some text another analysis."""
    is_terse: bool = False
    """Whether its family's programs are mostly operators and variables."""
    lexer: str = ""
    """What Pygments calls it, if it is read by tokens alone. Such a language has no package and no parts."""

    @property
    def grammar(self) -> "Grammar":
        return self.part("grammar")

    def part(self, name: str) -> Any:
        """`GRAMMAR` in the module `grammar`, and so on."""
        return getattr(import_module(f"indexer.languages.{self.name}.{name}"), name.upper())
