"""Tells C++ from C."""

import re

_NO_CODE = r"""//.*|/\*(?s:.*?)(?:\*/|\Z)|"(?:[^"\\\n]|\\.)*+\""""
_ONLY_IN_CPP = (
    r"#[ \t]*include[ \t]*<(?:\w+|bits/[\w+.]+|iostream\.h)>|\w::[\w~]|\b(?:using\s+namespace\s|namespace\s+\w*\s*\{"
    r"|class\s+\w+\s*[:{]|template\s*<|(?:public|private|protected)\s*:|cout\s*<<|cin\s*>>|nullptr\b"
    r"|operator\s*[-+*/<>=!(\[]{1,2}\s*\()|[=(,]\s*new\s+\w|delete\s*(?:\[\s*\]|\s\w)"
)


def is_cpp(text: str) -> bool:
    return bool(re.search(_ONLY_IN_CPP, text) and re.search(_ONLY_IN_CPP, re.sub(_NO_CODE, " ", text)))
