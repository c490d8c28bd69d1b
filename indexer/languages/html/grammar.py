"""Only a page's scripts are kept, so it reads as JavaScript."""

import re
from dataclasses import replace

from indexer.languages.javascript.grammar import GRAMMAR as JAVASCRIPT

_FOR_THE_SERVER = re.compile(rb"(\{\{[^{}\n]*+\}\}|<[%?][=-].{0,200}?[%?]>)|(?:\{%|<%|<\?php).{0,200}?(?:%\}|[%?]>)")


def _as_served(source: bytes) -> bytes:
    """A template's placeholders become a value, and its directives space."""
    filled = _FOR_THE_SERVER.sub(lambda match: (b"0" if match[1] else b"").ljust(len(match[0])), source)
    return JAVASCRIPT.tolerated(filled)


GRAMMAR = replace(JAVASCRIPT, language="html", tolerated=_as_served)
