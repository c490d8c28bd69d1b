"""The sentences of a pair's evidence. Each states what was measured, and no more."""

from collections.abc import Sequence

from indexer.frozen import frozen
from indexer.phrases import counted, percent
from indexer.results import FileShare, Fragment, Reason

_WHY = {
    Reason.IDENTICAL: "{same}.",
    Reason.ALIKE: "A and B are alike as wholes.",
    Reason.PASSAGES: "A and B have passages in common that agree closely.",
    Reason.LANGUAGE_MODEL: "The language model ranks a file of one close to a file of the other.",
    Reason.IDENTICAL_BUT_SHORT: "{same}, but there is too little of it to tell copying from chance.",
    Reason.ALIKE_BUT_COMMON: "A and B are alike, but too little of it is unusual to tell a copy from what the task"
    " asks.",
    Reason.SAME_COMMENTS: "A and B have many words of comments in common. That alone makes no case.",
    Reason.NO_CLASS: "A and B have {work} in common. Two submissions alone cannot show whether it is starter {work},"
    " what the task asks, or a copy. Judge them among their class, with its template.",
    Reason.TOO_LITTLE: "There is too little {work} of their own to judge.",
    Reason.NOT_ALIKE: "Nothing stands out.",
    Reason.OWN_ENTRY: "B is the entry that the index has for A.",
}
_MORE_THAN_LIKENESS = " A flag also depends on how much {work} there is, and on how much of one is in the other."
_SHORT_PIECES = "Those shares count only longer stretches. Their likeness as wholes also counts short pieces."
_FEW_OTHERS = "Few others were compared. Among so few, {work} from a textbook or an earlier handout can look rare."
_MOSTLY_MATCHED = 0.5
_SMALL_CLASS = 20
"""Up to this size, textbook code often makes a flag. See "False alarms" in docs/accuracy.md."""


@frozen
class PairFacts:
    reason: Reason
    is_code: bool
    language: str
    """What the files in question are written in, if either side has code in another language too."""
    by_tokens: str
    """Their language, if it has no grammar here."""
    has_template: bool
    others: int
    searched: int
    """The two, the others, and those whom the search passed over."""
    similarity: float
    closest_unflagged: float | None
    """The highest similarity of any other pair that was scored and not flagged."""
    scope: str
    """Which pairs those are, unless they are the pairs of one class."""
    is_same_text: bool
    coverage: tuple[float, float]
    shares: tuple[Sequence[FileShare], Sequence[FileShare]]
    fragments: Sequence[Fragment]
    unit: str
    """What the fragments' lengths count."""
    comments: int
    strings: int
    quoted_by: int
    """The most others who may have those comments and strings."""


def sentences(facts: PairFacts) -> tuple[str, ...]:
    work = "code" if facts.is_code else "text"
    same = f"A and B have {'the same' if facts.is_same_text else 'nearly the same'} {work}, apart from layout"
    said = [_WHY[facts.reason].format(work=work, same=same + " and comments" * facts.is_code)]
    if facts.language:
        said = [f"In their {facts.language} files: {said[0]}"]
        work = f"{facts.language} code"
    if facts.reason is Reason.TOO_LITTLE:
        return tuple(said)
    if facts.others and facts.closest_unflagged is not None:
        said.append(
            f"With rare {work} counting most, they are {percent(facts.similarity)} alike."
            f" Of the other pairs{facts.scope} that were scored, the closest unflagged one is"
            f" {percent(facts.closest_unflagged)} alike."
            + _MORE_THAN_LIKENESS.format(work=work)
            * (facts.reason.flags and facts.closest_unflagged > facts.similarity)
        )
    said += _matched(facts, work)
    for count, what in (facts.comments, "comment"), (facts.strings, "string"):
        if count:
            rarity = f"at most {facts.quoted_by:,} of the others" if facts.quoted_by else "none of the others"
            said.append(
                f"Both have {counted(count, what)} " + (f"that {rarity} have." if facts.others else "word for word.")
            )
    if facts.reason.flags and not facts.others:
        compared = f"submission's {work}" if facts.language else "submission"
        without_starter = f", and no starter {work} was given" * (not facts.has_template)
        said.append(f"No other {compared} was compared{without_starter}. So it is not known how usual this {work} is.")
    elif facts.reason.flags and facts.searched <= _SMALL_CLASS:
        said.append(_FEW_OTHERS.format(work=work))
    if facts.by_tokens:
        said.append(
            f"{facts.by_tokens} is compared by its tokens alone. This lighter analysis sees through renaming, layout"
            " and the order of definitions, but not through rewritten statements."
        )
    return tuple(said)


def _matched(facts: PairFacts, work: str) -> list[str]:
    fragments = facts.fragments
    if not fragments:
        return [f"They share no stretch of their own {work} that is long enough to show."]
    in_b, in_a = map(percent, facts.coverage)
    said = [
        f"{in_b} of A's own {work} is matched in B, and {in_a} of B's in A."
        f" The longest fragment has {max(fragment.tokens for fragment in fragments):,} {facts.unit}."
    ]
    if facts.reason is Reason.ALIKE and max(facts.coverage) < _MOSTLY_MATCHED:
        said.append(_SHORT_PIECES)
    for side, shares in zip("AB", facts.shares, strict=True):
        if len(shares) > 1:
            touched, mostly = (sum(file.share > least for file in shares) for least in (0, 0.5))
            said.append(
                f"Of {side}'s {len(shares):,} files with own {work}, {touched:,} {_verb(touched)} a match,"
                f" and in {mostly:,} it is more than half."
            )
    if facts.others:
        total = sum(fragment.tokens for fragment in fragments)
        among = f"the {counted(facts.others, 'other')} compared"
        if theirs := sum(fragment.tokens for fragment in fragments if not fragment.shared_by) / total:
            said.append(f"{percent(theirs)} of the matched {work} is in fragments that none of {among} has.")
        else:
            said.append(f"Each fragment is also in the work of at least one of {among}.")
    if names := len({old for fragment in fragments for old, _ in fragment.renamed}):
        said.append(
            f"The matched code agrees although {counted(names, 'name')} {'differ' if names > 1 else 'differs'}."
        )
    return said


def _verb(count: int) -> str:
    return "has" if count == 1 else "have"
