"""Files that a project's generator writes, and that few people change. Two who kept one have copied nothing."""

import re
from collections.abc import Iterable
from typing import NamedTuple

_COMMENT = r"(?s)/\*.*?(?:\*/|\Z)|(?<!:)//[^\n]*+"
_LOOP = r"\b(?:for|foreach|while)\s*\("
_LONGEST = 20_000


class Scaffold(NamedTuple):
    """Its wording changes with every release, so it is known by some phrases, and by having room for little else."""

    tool: str
    phrases: str
    """Separated by `|`. It has all of them, outside comments."""
    most_characters: int
    """Without comments and spaces."""
    most_brackets: int
    """Opening round ones, as a measure of logic."""


def why_scaffold(text: str, scaffolds: Iterable[Scaffold]) -> str:
    """As for `Conventions.why_left_out`."""
    for scaffold in scaffolds if len(text) <= _LONGEST else ():
        phrases = scaffold.phrases.split("|")
        if all(phrase in text for phrase in phrases):
            code = re.sub(_COMMENT, "", text)
            is_small = len("".join(code.split())) <= scaffold.most_characters
            is_plain = code.count("(") <= scaffold.most_brackets and not re.search(_LOOP, code)
            if is_small and is_plain and all(phrase in code for phrase in phrases):
                return f"a sample file from {scaffold.tool}, with little or nothing added"
    return ""
