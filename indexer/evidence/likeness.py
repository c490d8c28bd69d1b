"""How the texts of a match compare. A label is given only if the two spans, as they are shown, bear it out."""

import re

from indexer.evidence.source_text import FileText, Lexeme, Stretch
from indexer.results import Likeness

_OPENS, _CLOSES = frozenset("([{"), frozenset(")]}")
_BRACES, _ENDS_STATEMENT = frozenset("{}"), frozenset(";{}")
_GIVES_VALUE = frozenset("=:")
_LONGEST_WIDENING = 24
_WORDLIKE = re.compile(r"""[\w"']""")

Names = tuple[tuple[str, str], ...]


def widened(a: Stretch, b: Stretch) -> tuple[Stretch, Stretch]:
    """Types, brackets and the like have no token. The spans take in those that both have around the match."""
    if not (a.file.code and b.file.code):
        return a, b
    in_a, in_b = (side.file.lexemes_in(side.start, side.stop) for side in (a, b))

    def reach(edge_a: int, edge_b: int, step: int) -> int:
        depth = sum((each.text in _OPENS) - (each.text in _CLOSES) for each in a.file.code[in_a.start : in_a.stop])
        for taken in range(_LONGEST_WIDENING):
            one, other = _at(a.file, edge_a + step * (taken + 1)), _at(b.file, edge_b + step * (taken + 1))
            if not (one and other) or (one.text != other.text and not (step < 0 and one.is_name and other.is_name)):
                return taken
            depth += (one.text in _OPENS) - (one.text in _CLOSES)
            if step < 0:
                is_on_line = a.file.line_of(one.start) == a.file.line_of(a.start)
                is_part = one.text not in _ENDS_STATEMENT and is_on_line
            else:
                is_part = not _WORDLIKE.match(one.text) and depth >= 0
            if not is_part:
                return taken
        return _LONGEST_WIDENING

    before, after = reach(in_a[0], in_b[0], -1), reach(in_a[-1], in_b[-1], 1)
    one, other = (
        Stretch(side.file, side.file.code[inside[0] - before].start, side.file.code[inside[-1] + after].stop)
        for side, inside in ((a, in_a), (b, in_b))
    )
    return one, other


def _at(file: FileText, place: int) -> Lexeme | None:
    return file.code[place] if 0 <= place < len(file.code) else None


def code_likeness(a: Stretch, b: Stretch, has_same_tokens: bool, has_same_variables: bool) -> tuple[Likeness, Names]:
    """For renamed code, also the names. The tokens are the same if all but the authors' names are, in order."""
    one, other = ([side.file.code[n] for n in side.file.lexemes_in(side.start, side.stop)] for side in (a, b))
    if [each.text for each in one] == [each.text for each in other]:
        return Likeness.IDENTICAL, ()
    if not has_same_tokens:
        return Likeness.SIMILAR, ()
    unnamed = [["" if each.is_name else each.text for each in code] for code in (one, other)]
    if unnamed[0] == unnamed[1] and (names := _renamings(one, other)):
        return Likeness.RENAMED, names
    # The tokens do not show where a block ends, and code that differs only in that may do something else.
    unbraced = [[text for text in texts if text not in _BRACES] for texts in unnamed]
    return Likeness.RESTRUCTURED if has_same_variables and unbraced[0] != unbraced[1] else Likeness.SIMILAR, ()


def _renamings(one: list[Lexeme], other: list[Lexeme]) -> Names:
    """Nothing unless each name keeps its counterpart until it is declared again."""
    forth: dict[str, str] = {}
    back: dict[str, str] = {}
    changed: dict[tuple[str, str], None] = {}
    for place, (old, new) in enumerate(zip(one, other, strict=True)):
        if old.is_name:
            if 0 < place < len(one) - 1 and one[place + 1].text in _GIVES_VALUE and one[place - 1].text.isidentifier():
                forth[old.text], back[new.text] = new.text, old.text
            if forth.setdefault(old.text, new.text) != new.text or back.setdefault(new.text, old.text) != old.text:
                return ()
            if old.text != new.text:
                changed[old.text, new.text] = None
    return tuple(changed)


def prose_likeness(a: Stretch, b: Stretch) -> Likeness:
    return Likeness.IDENTICAL if a.text.split() == b.text.split() else Likeness.SIMILAR
