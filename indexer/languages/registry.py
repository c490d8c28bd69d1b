"""The languages that are read: every package in this folder is one."""

from importlib import import_module
from pkgutil import iter_modules

from indexer import languages
from indexer.languages.interface import Language

PROSE = Language(name="prose", title="prose", family="prose", endings=(), is_code=False)
CODE: tuple[Language, ...] = tuple(
    import_module(f"{languages.__name__}.{module.name}").LANGUAGE
    for module in iter_modules(languages.__path__)
    if module.ispkg
)
CODE_TITLE = " or ".join(language.title for language in CODE)
"""What messages call the code that can be read."""

_BY_NAME = {language.name: language for language in (*CODE, PROSE)}


def language_named(name: str) -> Language:
    return _BY_NAME[name]
