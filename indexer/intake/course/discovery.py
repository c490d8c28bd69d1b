"""Recognises a course, and says in a few lines what was made of it."""

from collections.abc import Sequence
from contextlib import suppress

from indexer.errors import InputError
from indexer.intake.course.assignments import likely_assignments
from indexer.intake.course.clones import Clone
from indexer.intake.course.splitting import clone_of, split_courses
from indexer.intake.found import COURSE_LAYOUT, Discovery
from indexer.intake.history.logs import clone_at, history_notes
from indexer.intake.source_context import SourceContext
from indexer.intake.sources.tree import Node, Unreadable
from indexer.intake.unread import UnreadSubmission
from indexer.phrases import counted, some_of

_SAMPLE = 20

People = Sequence[tuple[UnreadSubmission, SourceContext]]


def course_shape(people: People) -> tuple[bool, str]:
    """Whether these are clones with several assignments each; or else the advice, if they may be."""
    sample = [(one, context) for one, context in people[:_SAMPLE] if clone_at(one.parts[0].node, 0)]
    if 2 * len(sample) <= len(people[:_SAMPLE]):
        return False, ""
    clones = []
    for one, context in sample:
        with suppress(Unreadable):
            clones.append(clone_of(one, context))
    names, is_sure = likely_assignments(clones)
    if not names or (is_sure and people[0][1].options.recognises_course):
        return bool(names), ""
    return False, f"Most have {some_of(names)}. If those are separate assignments, pass --layout '{COURSE_LAYOUT}'."


def discover_course(people: People, root: Node, skeletons: Sequence[Clone], around: Discovery) -> Discovery:
    """`around` has what belongs to nobody."""
    split = split_courses(people, root, skeletons)
    if not split.found:
        cause = "".join(
            f" ({item.path}: {item.reason})" for item in [*split.unreachable, *split.skipped, *around.skipped][:1]
        )
        raise InputError(
            f"Nothing in {root.name} fits --layout {COURSE_LAYOUT}{cause}. "
            "Give the folder that holds the clones, each with a folder for each assignment."
        )
    names = sorted({name for each in split.assignments.values() for name in each})
    who = "1 person" if split.people == 1 else f"{split.people:,} people"
    grouping = f"A course of {who} and {counted(len(names), 'assignment')} ({some_of(names)}), each a collection"
    grouping += "." if people[0][1].options.layout else "; to take each clone whole, pass --layout plain."
    summary = []
    if split.moved:
        summary.append(f"Found {counted(split.moved, 'folder')} that had been moved, renamed or copied.")
    if split.outside:
        largest = some_of([name for name, _ in split.outside.most_common(4)], 3)
        summary.append(f"Not checked: {counted(split.outside.total(), 'file')} outside the assignments ({largest}).")
    if split.in_doubt:
        summary.append(f"Some may be an assignment that its owner lacks: {some_of(list(split.in_doubt), 10)}.")
    notes = [" ".join([*summary, "--dry-run lists them."])] if summary else []
    return Discovery(
        grouping,
        split.found,
        [*around.skipped, *split.skipped],
        [*around.unreachable, *split.unreachable],
        split.assignments,
        notes + history_notes(split.logs, people[0][1].options),
        split.details,
        tuple(sorted(split.handed_out)),
    )
