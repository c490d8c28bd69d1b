"""How each language is read as evidence."""

from dataclasses import dataclass

from indexer.analysis.views import View, as_typed, shapes, without_names


@dataclass(frozen=True)
class Reading:
    wording: View
    """Of the words as typed: what a lazy copy keeps."""
    logic: View
    """Of the tokens: short runs, which survive edits."""
    shape: View
    """Of the tokens: long runs, which rarely agree by chance."""
    shape_share: float
    """Of the structural similarity; the rest is `logic`'s."""
    ceiling: float
    """The similarity that honest pairs reach in a class of usual size."""
    size_exponent: float
    """How the ceiling moves with size: long programs diverge, while long texts on one topic meet."""
    member_share: float
    """How much of a member must be matched for it to count as copied."""
    member_weight: float
    """How much rare weight that must come to, in a large submission."""
    longest_gap: int
    shortest_match: int
    """In tokens, for fragments."""


READINGS = {
    "java": Reading(
        wording=View(as_typed, 2),
        logic=View(without_names, 5),
        shape=View(shapes, 9),
        shape_share=0.5,
        ceiling=0.3,
        size_exponent=-0.15,
        member_share=0.75,
        member_weight=35,
        longest_gap=6,
        shortest_match=10,
    ),
    # Far more ways lead to a sentence than to a loop, so honest texts share less. A text is one member.
    "prose": Reading(
        wording=View(as_typed, 3),
        logic=View(without_names, 2),
        shape=View(without_names, 5),
        shape_share=0,
        ceiling=0.05,
        size_exponent=0.2,
        member_share=0,
        member_weight=12,
        longest_gap=8,
        shortest_match=5,
    ),
}
