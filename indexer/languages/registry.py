"""The languages that are read."""

from indexer.languages import java
from indexer.languages.interface import Language

PROSE = Language(name="prose", title="prose", family="prose", endings=(), is_code=False)
CODE: tuple[Language, ...] = (java.LANGUAGE,)
CODE_TITLE = " or ".join(language.title for language in CODE)
"""What messages call the code that can be read."""

_BY_NAME = {language.name: language for language in (*CODE, PROSE)}


def language_named(name: str) -> Language:
    return _BY_NAME[name]
