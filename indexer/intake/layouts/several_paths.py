"""A whole class among paths that are otherwise one submission each, as in `scan moodle.zip late/ann.zip`."""

from indexer.intake.layouts import doubts
from indexer.intake.layouts.grouping import export_in
from indexer.intake.layouts.levels import peek, unwrapped
from indexer.intake.layouts.sections import survey
from indexer.intake.layouts.uploads import submissions_of
from indexer.intake.sources.tree import Node


def exports_among(nodes: list[Node]) -> list[int]:
    """The places of the platforms' downloads that hold more than one person's work."""
    found = (export_in("", unwrapped(node, peek(node)), "auto") for node in nodes)
    return [place for place, one in enumerate(found) if one and len(submissions_of("", one[1].uploads)) > 1]


def doubts_about(nodes: list[Node]) -> list[str]:
    classes = [node.name for node in survey(nodes).classes]
    return [doubts.several_programs(classes)] * bool(classes) + list(doubts.of_the_staff(node.name for node in nodes))
