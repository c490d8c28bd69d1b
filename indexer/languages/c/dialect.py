"""Tells C++ from C."""

import re

_NO_CODE = r"""//.*|/\*(?s:.*?)(?:\*/|\Z)|"(?:[^"\\\n]|\\.)*+\""""
_AFTER_WORD = {
    "using": r"\s+namespace\s",
    "namespace": r"\s+\w*\s*\{",
    "class": r"\s+\w+\s*[:{]",
    "template": r"\s*<",
    **dict.fromkeys(("public", "private", "protected"), r"\s*:"),
    "cout": r"\s*<<",
    "cin": r"\s*>>",
    "nullptr": r"\b",
    "operator": r"\s*[-+*/<>=!(\[]{1,2}\s*\(",
}
# Patterns that begin with plain text, taken one by one, are found many times faster than their union.
_ONLY_IN_CPP = (
    r"#[ \t]*include[ \t]*<(?:\w+|bits/[\w+.]+|iostream\.h)>",
    r"::(?<=\w::)[\w~]",
    r"delete\s*(?:\[\s*\]|\s\w)",
    *(rf"{word}(?<!\w{word}){rest}" for word, rest in _AFTER_WORD.items()),
)
_NEW = r"[=(,]\s*new\s+\w"


def is_cpp(text: str) -> bool:
    return _has_sign(text) and _has_sign(re.sub(_NO_CODE, " ", text))


def _has_sign(text: str) -> bool:
    return any(re.search(sign, text) for sign in _ONLY_IN_CPP) or bool("new" in text and re.search(_NEW, text))
