"""How the texts of a match compare. A label is given only if the two spans, as they are shown, bear it out."""

import re

from indexer.evidence.source_text import Stretch
from indexer.results import Likeness

_DEPTHS = dict.fromkeys("([{", 1) | dict.fromkeys(")]}", -1)
_BRACES, _ENDS_STATEMENT = frozenset("{}"), frozenset(";{}")
_GIVES_VALUE = frozenset("=:")
_LONGEST_WIDENING = 24
_WORDLIKE = re.compile(r"""[\w"']""")

Names = tuple[tuple[str, str], ...]


def widened(a: Stretch, b: Stretch) -> tuple[Stretch, Stretch]:
    """Types, brackets and the like have no token. The spans take in those that both have around the match."""
    texts_a, texts_b = a.file.code.texts, b.file.code.texts
    if not (texts_a and texts_b):
        return a, b
    in_a, in_b = (side.file.lexemes_in(side.start, side.stop) for side in (a, b))

    before, line = 0, a.file.line_of(a.start)
    while before < min(in_a.start, in_b.start, _LONGEST_WIDENING):
        one, other = in_a.start - before - 1, in_b.start - before - 1
        is_alike = texts_a[one] == texts_b[other] or (a.file.is_name[one] and b.file.is_name[other])
        if not is_alike or texts_a[one] in _ENDS_STATEMENT or a.file.line_of(a.file.code.starts[one]) != line:
            break
        before += 1

    after, depth = 0, sum(filter(None, map(_DEPTHS.get, texts_a[in_a])))
    while after < min(len(texts_a) - in_a.stop, len(texts_b) - in_b.stop, _LONGEST_WIDENING):
        text = texts_a[in_a.stop + after]
        depth += _DEPTHS.get(text, 0)
        if text != texts_b[in_b.stop + after] or _WORDLIKE.match(text) or depth < 0:
            break
        after += 1

    wide_a, wide_b = (
        Stretch(file, file.code.starts[inside.start - before], file.code.stops[inside.stop - 1 + after])
        for file, inside in ((a.file, in_a), (b.file, in_b))
    )
    return wide_a, wide_b


def code_likeness(a: Stretch, b: Stretch, has_same_tokens: bool, has_same_variables: bool) -> tuple[Likeness, Names]:
    """For renamed code, also the names. The tokens are the same if all but the authors' names are, in order."""
    in_a, in_b = (side.file.lexemes_in(side.start, side.stop) for side in (a, b))
    one, other = a.file.code.texts[in_a], b.file.code.texts[in_b]
    if one == other:
        return Likeness.IDENTICAL, ()
    if not has_same_tokens:
        return Likeness.SIMILAR, ()
    unnamed = [
        ["" if is_name else text for text, is_name in zip(texts, are_names, strict=True)]
        for texts, are_names in ((one, a.file.is_name[in_a]), (other, b.file.is_name[in_b]))
    ]
    if unnamed[0] == unnamed[1] and (names := _renamings(one, other, a.file.is_name[in_a])):
        return Likeness.RENAMED, names
    # The tokens do not show where a block ends, and code that differs only in that may do something else.
    unbraced = [[text for text in texts if text not in _BRACES] for texts in unnamed]
    return Likeness.RESTRUCTURED if has_same_variables and unbraced[0] != unbraced[1] else Likeness.SIMILAR, ()


def _renamings(one: list[str], other: list[str], is_name: list[bool]) -> Names:
    """Nothing unless each name keeps its counterpart until it is declared again."""
    forth: dict[str, str] = {}
    back: dict[str, str] = {}
    changed: dict[tuple[str, str], None] = {}
    for place, (old, new) in enumerate(zip(one, other, strict=True)):
        if is_name[place]:
            if 0 < place < len(one) - 1 and one[place + 1] in _GIVES_VALUE and one[place - 1].isidentifier():
                forth[old], back[new] = new, old
            if forth.setdefault(old, new) != new or back.setdefault(new, old) != old:
                return ()
            if old != new:
                changed[old, new] = None
    return tuple(changed)


def prose_likeness(a: Stretch, b: Stretch) -> Likeness:
    return Likeness.IDENTICAL if a.text.split() == b.text.split() else Likeness.SIMILAR
