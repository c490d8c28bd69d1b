"""The languages of a result's files, and the words that belong to them."""

from collections import Counter
from collections.abc import Iterable, Iterator

from indexer.languages.interface import Language
from indexer.languages.lexed import LEXED
from indexer.languages.lexed_styles import style_of
from indexer.languages.registry import CODE, PROSE
from indexer.languages.vocabulary import Vocabulary
from indexer.model import File, digest_of
from indexer.results import Result

_MOST_LEXED = 30
"""Files of one language. So many have its usual keywords."""


class LanguagesUsed:
    def __init__(self, result: Result, files: Iterable[File]) -> None:
        self._of_text: dict[str, Language] = {}
        counts: Counter[Language] = Counter()
        by_ending: dict[str, list[Language]] = {}
        for language in (*CODE, *LEXED):
            for ending in language.endings:
                by_ending.setdefault(ending, []).append(language)
        for file in {file.digest: file for file in files}.values():
            text, likely = result.texts.get(file.digest), by_ending.get(f".{file.path.rpartition('.')[2].lower()}", [])
            if found := _language(file, text, likely):
                counts[found] += 1
                self._of_text[text or ""] = found
        self.all = [language for language, _ in counts.most_common()]

    def of(self, text: str) -> str:
        """The name of a file's language. Starter code and other texts are taken to be in the usual one."""
        return (self._of_text.get(text) or (*self.all, *CODE)[0]).name

    def vocabularies(self) -> Iterator[Vocabulary]:
        for language in self.all:
            if language.lexer:
                texts = [text for text, its in self._of_text.items() if its is language]
                words = _keywords(texts[:_MOST_LEXED], language) | style_of(language).usual
                yield Vocabulary(words, folder_line=r"(?:module|import|package) ")
            else:
                yield language.part("vocabulary")


def _language(file: File, text: str | None, likely: list[Language]) -> Language | None:
    """A digest names a text together with its language, whatever the file's ending."""
    if text is not None and (likely or digest_of(PROSE.name, text) != file.digest):
        for language in (*likely, *CODE, *LEXED):
            if digest_of(language.name, text) == file.digest:
                return language
    return likely[0] if likely else None


def _keywords(texts: list[str], language: Language) -> frozenset[str]:
    """The words that the lexer knows for themselves. Some take any word for a keyword, in the right place."""
    from indexer.analysis.lexed.lexing import Sort, lex

    known = (Sort.KEYWORD, Sort.BUILTIN)
    words = {text[start:stop] for text in texts for start, stop, sort in lex(text, language) if sort in known}

    def is_known(word: str) -> bool:
        return any(piece.sort in known for piece in lex(f"{word} ", language))

    return frozenset(word for word in words if is_known(word) and not is_known(f"{word}qz"))
