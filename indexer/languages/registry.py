"""The languages that are read: every package in this folder is one, and `lexed.py` lists the others."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from indexer import languages
from indexer.languages.interface import Language
from indexer.languages.lexed import LEXED, by_pygments

_USUAL = "java"

PROSE = Language(name="prose", title="prose", family="prose", endings=(), is_code=False)
_PACKAGES = [module.name for module in iter_modules(languages.__path__) if module.ispkg]
CODE: tuple[Language, ...] = tuple(
    import_module(f"{languages.__name__}.{name}").LANGUAGE for name in sorted(_PACKAGES, key=_USUAL.__ne__)
)
"""Those that have a grammar. Code that shows no sign of any language counts as the first."""
CODE_TITLE = "code"
"""What messages call all that can be read."""

_BY_NAME = {language.name: language for language in (*LEXED, *CODE, PROSE)}


@cache
def language_named(name: str) -> Language:
    """By the name that indexes store."""
    if language := _BY_NAME.get(name) or by_pygments(name):
        return language
    raise KeyError(name)


def language_called(word: str) -> Language | None:
    """By whatever a user may call it: `C++`, `js`, `golang`."""
    word = word.strip().lower()
    known = (*CODE, *LEXED)
    named = [language for language in known if word in (language.name, language.title.lower())]
    by_ending = [language for language in known if f".{word.removeprefix('.')}" in language.endings]
    if named or by_ending:
        return (named or by_ending)[0]
    without_version = word.rstrip("0123456789.")
    if without_version != word and (language := language_called(without_version)) in CODE:
        return language
    other = by_pygments(word)
    if not other or other.name in _BY_NAME:
        return other and _BY_NAME[other.name]
    return next((language for language in CODE if set(other.endings[:1]) & set(language.endings)), other)
