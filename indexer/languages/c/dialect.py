"""Tells C++ from C."""

import re

_NO_CODE = r"""//.*|/\*(?s:.*?)(?:\*/|\Z)|"(?:[^"\\\n]|\\.)*+\""""
# Each under a word that it holds. Looking for the words is many times quicker than for the patterns.
_ONLY_IN_CPP = {
    "include": r"#[ \t]*include[ \t]*<(?:\w+|bits/[\w+.]+|iostream\.h)>",
    "::": r"\w::[\w~]",
    "namespace": r"\b(?:using\s+namespace\s|namespace\s+\w*\s*\{)",
    "class": r"\bclass\s+\w+\s*[:{]",
    "template": r"\btemplate\s*<",
    **{access: rf"\b{access}\s*:" for access in ("public", "private", "protected")},
    "cout": r"\bcout\s*<<",
    "cin": r"\bcin\s*>>",
    "nullptr": r"\bnullptr\b",
    "operator": r"\boperator\s*[-+*/<>=!(\[]{1,2}\s*\(",
    "new": r"[=(,]\s*new\s+\w",
    "delete": r"delete\s*(?:\[\s*\]|\s\w)",
}


def is_cpp(text: str) -> bool:
    return _has_sign(text) and _has_sign(re.sub(_NO_CODE, " ", text))


def _has_sign(text: str) -> bool:
    return any(word in text and re.search(pattern, text) for word, pattern in _ONLY_IN_CPP.items())
