"""What `--language` says about a file."""

from collections.abc import Sequence
from functools import cache

from indexer.errors import InputError
from indexer.intake.files.exclusion import PathPatterns
from indexer.languages.interface import Language
from indexer.languages.lexed import LEXED
from indexer.languages.registry import CODE, language_called, language_named


class LanguageChoice:
    def __init__(self, words: Sequence[str]) -> None:
        """Each word is `NAME` or `NAME=PATTERN`."""
        self.only = tuple(dict.fromkeys(_language(word) for word in words if "=" not in word))
        self._read_as = [_language_and_files(word) for word in reversed(words) if "=" in word]

    def for_path(self, spellings: Sequence[str]) -> str:
        """That of the last `NAME=PATTERN` that matches, if any."""
        return next((language.name for language, files in self._read_as if files.covering(spellings)), "")

    def with_ending(self, ending: str) -> str:
        """The first of those that were named."""
        return next((language.name for language in self.only if ending in language.endings), "")

    def allows(self, language: str) -> bool:
        """A language stands for all that it is compared with, as a header may be C or C++ whatever includes it."""
        return not self.only or any(language_named(language).family == one.family for one in self.only)


def _language_and_files(word: str) -> tuple[Language, PathPatterns]:
    name, _, pattern = word.partition("=")
    language = _language(name)
    if not pattern.strip():
        raise InputError(f"--language {word} has no pattern. Write it as in --language '{name}=*.txt'.")
    return language, PathPatterns("--language", [pattern.strip()])


@cache
def _language(word: str) -> Language:
    from difflib import get_close_matches

    if language := language_called(word):
        return language
    if "," in word:
        raise InputError(f"--language takes one name, not {word}. Repeat it for each language.")
    close = get_close_matches(word.lower(), [language.title.lower() for language in (*CODE, *LEXED)], 1, 0.75)
    names = ", ".join(language.name for language in CODE)
    advice = f"Did you mean {close[0]}?" if close else f"Give one of {names}, or the name of a Pygments lexer."
    raise InputError(f"--language {word or repr(word)} is not a known language. {advice}")
