"""Why a pair does or does not stand out, in plain words."""

from indexer.evidence.alignment import Alignment
from indexer.phrases import counted
from indexer.results import Fragment
from indexer.scoring.cohort import Cohort
from indexer.scoring.decision import LEAST_AMOUNT, Decision
from indexer.scoring.similarity import Measured

_SMALLEST_CLASS = 6


def verdict_on(cohort: Cohort, measured: Measured, decision: Decision, pair: int | None, a: int, b: int) -> list[str]:
    """`pair` is None for two submissions that read the same."""
    work = "code" if cohort.language == "java" else "text"
    if min(cohort.amount[a], cohort.amount[b]) < LEAST_AMOUNT:
        return [f"There is too little {work} of their own to judge: honest work this short is often the same."]
    if pair is None:
        doubt = "" if decision.twins_stand_out[a] else ", but too little of it is unusual for that to mean anything"
        return [f"A and B are the same apart from layout{doubt}."]
    similarity, ceiling = measured.similarity[pair], min(decision.ceiling[pair], 1)
    reach = f"independent work of this size reaches about {ceiling:.0%}"
    if cohort.people >= _SMALLEST_CLASS:
        reach += f" here, and close neighbours usually {decision.usual:.0%}"
    alike = f"With rare {work} counting most, A and B are {similarity:.0%} alike; {reach}."
    if decision.by_method[pair]:
        part = "a whole, long method" if cohort.language == "java" else "long passages"
        return [f"A and B have {part} in common that few or no others have. {alike}"]
    if decision.flagged[pair]:
        may_be_starter = cohort.people < _SMALLEST_CLASS and not cohort.is_starter.any()
        return [
            alike,
            *["So few submissions cannot show what is starter code. If any is, give it as a template."]
            * may_be_starter,
        ]
    if similarity >= ceiling:
        return [f"Nothing stands out: what these two share is routine or scattered, or many others have it. {alike}"]
    return [f"Nothing stands out. {alike}"]


def observations(
    cohort: Cohort, alignment: Alignment, fragments: tuple[Fragment, ...], comments: int, strings: int
) -> list[str]:
    work, unit = ("code", "tokens") if cohort.language == "java" else ("text", "key words")
    if not fragments:
        return [f"No longer stretch of {work} is the same in both."]
    longest = max(fragments, key=lambda fragment: fragment.tokens)
    reasons = [
        f"{alignment.a.coverage:.0%} of A's own {work} is matched in B, and {alignment.b.coverage:.0%} of B's in A."
        f" The longest fragment has {longest.tokens} {'words' if alignment.in_words else unit}."
    ]
    if cohort.people > 2:
        total = sum(fragment.tokens for fragment in fragments)
        theirs = sum(fragment.tokens for fragment in fragments if not fragment.shared_by) / total
        among = f"among the {cohort.people:,} compared"
        if theirs:
            reasons.append(f"{theirs:.0%} of the matched {work} is in fragments that nobody else {among} has.")
        else:
            reasons.append(f"For each fragment, at least one other {among} has the same.")
    if names := {old for fragment in fragments for old, _ in fragment.renamed}:
        reasons.append(
            f"The matched code agrees although {len(names)} name{'s differ' if len(names) > 1 else ' differs'}."
        )
    for count, what in (comments, "comment"), (strings, "string"):
        if count:
            reasons.append(f"Both have {counted(count, what)} that few or no others have.")
    return reasons
