"""Whether a text whose name says nothing is code in a language with braces."""

import re

_HEAD = 20_000
_LINE_OF_CODE = (
    r"^(?:[/*#@.<\[]|(?:import|export|package|namespace|class|public|return|else|va[lr])\b)"
    r"|[;{}()\[\],>?](?:\s*//.*)?$| [-+*/]?= "
)


def is_braced_code(text: str, own_words: str, foreign_words: str = "") -> bool:
    """It must match the first pattern and not the second. Notes that quote some code are mostly other lines."""
    text = text[:_HEAD]
    if not re.search(own_words, text) or re.search(r"(?m)^```" + (foreign_words and f"|{foreign_words}"), text):
        return False
    lines = list(filter(None, map(str.strip, text.split("\n"))))
    return 4 * sum(bool(re.search(_LINE_OF_CODE, line[-300:])) for line in lines) >= 3 * len(lines)
