"""What intake hands on: who is in a source, found cheaply, and their files, read on demand."""

from collections.abc import Callable
from dataclasses import field

from indexer.frozen import frozen
from indexer.model import Content, Skipped, Submission
from indexer.timeline import Timeline

COURSE_LAYOUT = "{person}/{assignment}"
DOES_NOT_FIT = "does not fit --layout"
"""How the reason begins for what a pattern leaves out."""
_NO_TIMELINE = Timeline()


@frozen(slots=True)
class IntakeOptions:
    layout: str | None = None
    """A layout's name or a pattern such as `{year}/{assignment}/{person}`. None: recognise it."""
    exclude: tuple[str, ...] = ()
    """Gitignore-style patterns."""
    prose: bool = False
    apart: tuple[str, ...] = ()
    """Paths that were given in another role, such as starter code. Inside the source, they are not submissions."""
    include: tuple[str, ...] = ()
    language: tuple[str, ...] = ()
    """Each is `NAME` or `NAME=PATTERN`."""
    history: bool = False
    deadlines: tuple[tuple[str, str], ...] = ()
    """Each is an assignment, or empty for all others, with a time in ISO 8601."""
    skeletons: tuple[str, ...] = ()
    """The paths of starter code. In a course, their folders show what the assignments are."""
    assignments: tuple[str, ...] = ()
    """The collections that a course had before, which stay assignments however few people have them."""
    recognises_course: bool = True
    """If not, that layout is only suggested: an indexed source must not fall apart overnight."""
    needs_stamps: bool = True
    """Only an index does, and they take a look at every file."""


@frozen(slots=True)
class Loaded:
    submission: Submission
    contents: tuple[Content, ...]
    """One for each of the submission's files, in the same order."""
    interrupted: bool = False
    """A file could not be read for now (permissions, a failing disk). Keep what was indexed, and load it again."""
    timeline: Timeline = _NO_TIMELINE
    other_contents: tuple[Content, ...] = ()
    """Those that only the timeline's versions have."""
    has_history: bool = False
    """Its commits were to be searched."""
    deadline: str = ""
    """If one picked its commit."""


@frozen(slots=True)
class Found:
    collection: str
    name: str
    stamp: str
    """Changes whenever `load` might give something else. Computed without reading the files, if it is needed."""
    load: Callable[[], Loaded]
    """Never raises for a bad file: that is listed in the submission's `skipped`."""


@frozen(slots=True)
class Discovery:
    grouping: str
    """What was taken as a submission, how to override it, and how else the source could be read if that is in doubt."""
    found: list[Found]
    """Sorted by collection and name."""
    skipped: list[Skipped] = field(default_factory=list)
    """What belongs to no submission."""
    unreachable: list[Skipped] = field(default_factory=list)
    """Parts that could not be reached now, such as one remote of a list. What was indexed of `owner` must stay.

    Without an owner it is a whole collection's folder or archive, and nothing that seems to have vanished is sure to.
    """
    courses: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """The assignments of each course in it. Their collections are `COURSE/ASSIGNMENT`."""
    notes: list[str] = field(default_factory=list)
    details: list[Skipped] = field(default_factory=list)
    """What the notes sum up. It is listed only on request."""
    handed_out: tuple[str, ...] = ()
    """The commits of a skeleton's other branches that its students have."""
    doubts: list[str] = field(default_factory=list)
    """Those that `grouping` ends with."""
