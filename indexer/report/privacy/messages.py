"""The program's own sentences, which may quote a path, a name or a server's answer."""

import re
from collections.abc import Callable, Iterator

from indexer.languages.registry import CODE
from indexer.report.privacy.names import Names
from indexer.report.privacy.rewriting import Edit, Rewritten
from indexer.report.privacy.shown_text import Form, ShownText
from indexer.report.privacy.usage import Usage
from indexer.report.privacy.words import TOKEN

REMOVED = "[removed]"
_PLACE = re.compile(r"(?<!\S)[^\s/\\@]*[/\\@]\S*\w[/\\]?['\"]?")
_COUNT = re.compile(r"(?<![\w,])\d{1,3}(?:,\d{3})*(?!\w|,\d)")
_REPEATED = re.compile(rf"{re.escape(REMOVED)}(?:[ _.'’-]*{re.escape(REMOVED)})+")


class Messages:
    def __init__(self, usage: Usage, names: Names) -> None:
        self._usage, self._names = usage, names
        # Julia, Ada and Pascal are names too, so only the languages that were read count.
        self._titles = set(TOKEN.findall(" ".join(language.title for language in (*CODE, *usage.languages.all))))

    def notice(self, text: str) -> str:
        """A note, or why a file was skipped. What it quotes is not known, so only built-in words and counts stay."""
        places = [Edit(*place.span(), REMOVED) for place in _PLACE.finditer(text)]
        return _REPEATED.sub(REMOVED, Rewritten(text, [*places, *self._unknown(text), *self._named(text)]).text)

    def reason(self, text: str, is_quoted: Callable[[str], bool]) -> str:
        """A sentence about a pair, which can only quote that pair's work."""
        tokens = (token for token in TOKEN.finditer(text) if not token[0].isdecimal() and is_quoted(token[0]))
        return Rewritten(text, [Edit(*token.span(), REMOVED) for token in tokens]).text

    def _unknown(self, text: str) -> Iterator[Edit]:
        counts = {place for count in _COUNT.finditer(text) for place in range(*count.span())}
        for token in TOKEN.finditer(text):
            parts = self._usage.splitter.parts(token[0])
            is_plain = len(parts) < 3 and all(self._usage.is_built_in(part.spelling) for part in parts)
            is_plain |= token[0] in self._titles
            if not is_plain and token.start() not in counts:
                yield Edit(*token.span(), REMOVED)

    def _named(self, text: str) -> Iterator[Edit]:
        words = self._usage.splitter.words(text)
        for mention in self._names.mentions(ShownText(text, Form.SENTENCES), words, frozenset()):
            yield Edit(mention.start, mention.end, REMOVED)
