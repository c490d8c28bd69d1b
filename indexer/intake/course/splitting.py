"""From each person's clone to one submission for each assignment."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial

from indexer.intake import limits
from indexer.intake.course.assignments import assignments_of, usual_files
from indexer.intake.course.clones import Clone
from indexer.intake.course.moved import Homes, UsualFiles, home_of
from indexer.intake.course.names import may_name_an_assignment, plain_name
from indexer.intake.files.loading import found
from indexer.intake.files.names import FileType, type_of, unused, without_archive_ending
from indexer.intake.found import COURSE_LAYOUT, DOES_NOT_FIT, Found, Loaded
from indexer.intake.history.loading import found_in_git, tracked
from indexer.intake.history.logs import Logs, logs_of
from indexer.intake.history.tracked_work import TrackedWork
from indexer.intake.layouts.levels import opened
from indexer.intake.source_context import SourceContext
from indexer.intake.sources.archives import Unpacker
from indexer.intake.sources.commit_log import CommitLog
from indexer.intake.sources.tree import (
    Folder,
    Leaf,
    Node,
    PartialFolder,
    Refused,
    Unavailable,
    Unreadable,
    is_container,
)
from indexer.intake.unread import PlacedNode, UnreadSubmission, whole
from indexer.model import COURSE_ID, Commit, Person, Skipped
from indexer.phrases import counted

_FEW_PEOPLE = 4
_NO_ASSIGNMENT = "NOT CHECKED: it has the folder of no assignment"


@dataclass
class _Student:
    unread: UnreadSubmission
    """All of the person's work. Its collection is the course."""
    clone: Clone
    context: SourceContext
    homes: Homes = field(default_factory=dict)


@dataclass
class SplitCourse:
    """What a source's courses come to."""

    found: list[Found] = field(default_factory=list)
    assignments: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """By course."""
    skipped: list[Skipped] = field(default_factory=list)
    unreachable: list[Skipped] = field(default_factory=list)
    details: list[Skipped] = field(default_factory=list)
    logs: Logs = field(default_factory=dict)
    people: int = 0
    moved: int = 0
    outside: Counter[str] = field(default_factory=Counter)
    """By top-level name, the files that are in no assignment."""
    in_doubt: dict[str, None] = field(default_factory=dict)
    """Who has such files of their own, and lacks an assignment."""
    handed_out: set[str] = field(default_factory=set)


def clone_of(unread: UnreadSubmission, context: SourceContext) -> Clone:
    """Raises `Unreadable`."""
    node = unread.parts[0].node
    if len(unread.parts) == 1 and (is_container(node) or isinstance(node, Refused)):
        unpacker = Unpacker(limits.SUBMISSION_UNPACKED_BYTES, limits.SUBMISSION_MEMBERS)
        return Clone(node, opened(node, unpacker).children(), context.wanted)
    files = [node for _, node in unread.parts]
    return Clone(PartialFolder(node, files), files, context.wanted)


def split_courses(
    people: Sequence[tuple[UnreadSubmission, SourceContext]], root: Node, skeletons: Sequence[Clone]
) -> SplitCourse:
    split = SplitCourse()
    courses: dict[str, list[_Student]] = defaultdict(list)
    taken: dict[str, dict[str, int]] = defaultdict(dict)
    for unread, context in people:
        node = unread.parts[0].node
        bare = without_archive_ending(unread.name).removesuffix(".git") if unread.name == node.name else unread.name
        unread = _with_course_id(unread._replace(name=unused(bare or unread.name, taken[unread.collection])))
        try:
            if isinstance(node, Leaf) and not is_container(node) and unread.name == bare == node.name:
                raise Unreadable(f"{DOES_NOT_FIT} {COURSE_LAYOUT}")
            courses[unread.collection].append(_Student(unread, clone_of(unread, context), context))
        except Unavailable as error:
            split.unreachable.append(Skipped(context.trail(node), str(error), unread.name))
        except Unreadable as error:
            split.skipped.append(Skipped(context.trail(node), f"NOT CHECKED: {error}", unread.name))
    for course, students in courses.items():
        _split(course, students, root, skeletons, split)
    split.found.sort(key=lambda one: (one.collection, one.name))
    return split


def _with_course_id(unread: UnreadSubmission) -> UnreadSubmission:
    if any(owner.id for owner in unread.owners):
        return unread
    return unread._replace(owners=(Person(f"{COURSE_ID}{unread.collection}/{unread.name}", unread.name),))


def _split(course: str, students: list[_Student], root: Node, skeletons: Sequence[Clone], split: SplitCourse) -> None:
    options, clones = students[0].context.options, [student.clone for student in students]
    before = [name.rpartition("/")[2] for name in options.assignments if name.rpartition("/")[0] == course]
    assignments = assignments_of(clones, skeletons, before)
    logs = logs_of((clone.checkout for clone in clones if clone.checkout), options.history)
    usual = cache(lambda: usual_files(assignments, clones, skeletons))
    for student in students:
        _place(student, assignments, usual, logs.get(student.clone.root), len(students) <= _FEW_PEOPLE, split)
    names = sorted({name for student in students for name in student.homes.values()})
    expected = {name for name in names if _is_code_expected(name, students, skeletons)}
    unread = [(student, one, paths) for student in students for one, paths in _submissions(student, expected, split)]
    loose = [one for student, one, _ in unread if not student.clone.checkout]
    others, more_logs = tracked(loose, root, options.history)
    elsewhere = iter(others)
    for student, one, paths in unread:
        log = logs.get(student.clone.root)
        work = TrackedWork(log, student.clone.root, paths) if isinstance(log, CommitLog) else None
        work = work if student.clone.checkout else next(elsewhere)
        item = found_in_git(one, work, student.context) if work else found(one, student.context)
        split.found.append(replace(item, load=partial(_load_in, course, item.load)))
    split.assignments[course] = tuple(sorted({one.collection.rpartition("/")[2] for _, one, _ in unread}))
    split.handed_out |= _handed_out(skeletons, logs)
    split.logs |= logs | more_logs
    split.people += len(students)


def _handed_out(skeletons: Sequence[Clone], logs: Logs) -> set[str]:
    """The commits on the skeleton's other branches that several students have. The rest may be solutions."""

    def commits(logs: Logs) -> Iterator[Commit]:
        return (each.commit for log in logs.values() if isinstance(log, CommitLog) for each in log.commits)

    own = logs_of((each.checkout for each in skeletons if each.checkout), with_branches=True)
    aside = {commit.id for commit in commits(own) if commit.branch}
    holders = Counter(commit.id for commit in commits(logs) if commit.id in aside)
    return {commit for commit, count in holders.items() if count > 1}


def _place(
    student: _Student,
    assignments: dict[str, str],
    usual: Callable[[], UsualFiles],
    log: CommitLog | str | None,
    is_small_class: bool,
    split: SplitCourse,
) -> None:
    """Finds the student's homes, and lists what is in none."""
    clone, context = student.clone, student.context
    homes = {path: assignments[plain] for plain, (_, path) in clone.candidates.items() if plain in assignments}
    strays, earlier = list(clone.work_in("", homes)), []
    if isinstance(log, CommitLog) and (context.options.history or context.options.deadlines):
        earlier = [path for path in log.paths if type_of(path.rpartition("/")[2]) is FileType.CODE]
    moved = usual().mixed_up(homes, clone.node_at)
    moved |= usual().homes(strays, homes | moved) if strays else {}
    moved |= _nested(clone, homes | moved, assignments)
    lacking = set(assignments.values()).difference((homes | moved).values())
    if earlier := [path for path in earlier if not home_of(path, homes)]:
        # The history adds only folders that are gone, so it changes nothing of the work that counts.
        moved |= {path: name for path, name in usual().homes(earlier, homes | moved).items() if not clone.node_at(path)}
    for path, assignment in moved.items():
        if node := clone.node_at(path):
            split.details.append(Skipped(context.trail(node), f"checked as {assignment}", student.unread.name))
            split.moved += 1
    student.homes = homes | moved
    if is_small_class:  # Too few to tell what is usual.
        own = (each for each in clone.candidates.values() if clone.outside([*clone.work_in(each[1])], student.homes))
        student.homes |= {path: name for name, path in own if not any(m.startswith(f"{path}/") for m in moved)}
    for top, count in sorted(clone.outside(strays, student.homes).items()):
        if (node := clone.node_at(top)) and not context.excludes(node):
            what = "in no assignment" if may_name_an_assignment(top) else "a library or a tool's folder"
            split.details.append(Skipped(context.trail(node), f"{what}, {counted(count, 'file')}", student.unread.name))
            split.outside[top] += count
            if lacking and student.homes and may_name_an_assignment(top):
                split.in_doubt[student.unread.name] = None
    if not student.homes:
        split.skipped.append(Skipped(context.trail(clone.root), _NO_ASSIGNMENT, student.unread.name))


def _nested(clone: Clone, homes: Homes, assignments: dict[str, str]) -> Homes:
    """Those that were moved into another assignment's folder."""
    lacking = {plain: name for plain, name in assignments.items() if name not in homes.values()}
    inside = ((home, child) for home in homes for child in clone.children(home)) if lacking else ()
    return {
        f"{home}/{child}": lacking[plain_name(child)]
        for home, child in inside
        if plain_name(child) in lacking and clone.children(f"{home}/{child}")
    }


def _is_code_expected(assignment: str, students: list[_Student], skeletons: Sequence[Clone]) -> bool:
    """If not, as in a lab of questions, a folder without code is nothing to report."""
    plain = plain_name(assignment)
    if any(plain in each.candidates and each.has_work_in(each.candidates[plain][1]) for each in skeletons):
        return True
    having = [(each.clone, path) for each in students for path, name in each.homes.items() if name == assignment]
    return 2 * sum(clone.has_work_in(path) for clone, path in having) >= len(having)


def _submissions(
    student: _Student, expected: set[str], split: SplitCourse
) -> Iterator[tuple[UnreadSubmission, tuple[str, ...]]]:
    """Each with the paths of its homes."""
    person, clone, context = student.unread, student.clone, student.context
    by_assignment: dict[str, list[str]] = {name: [] for name in sorted(expected)}
    for path, name in sorted(student.homes.items()):
        by_assignment.setdefault(name, []).append(path)
    for name, paths in by_assignment.items():
        nodes = {path: _without_homes(path, node, student) for path in paths if (node := clone.node_at(path))}
        if context.exclusion.covers([f"{name}/"]) or (nodes and all(map(context.excludes, nodes.values()))):
            continue
        if not paths or not (name in expected or any(map(clone.has_work_in, paths))):
            if name in expected and student.homes:
                split.details.append(Skipped(context.trail(clone.root), f"has no folder for {name}", person.name))
            continue
        parts = tuple(PlacedNode(path, n) if isinstance(n, Folder) else whole(n) for path, n in nodes.items())
        gone = Refused(paths[0], f"{clone.root.place}/{paths[0]}", "deleted, so only its earlier commits are searched")
        yield person._replace(collection=f"{person.collection}/{name}", parts=parts or (whole(gone),)), tuple(paths)


def _without_homes(path: str, node: Node, student: _Student) -> Node:
    if not any(home.startswith(f"{path}/") for home in student.homes):
        return node
    children = student.clone.children(path)
    return PartialFolder(node, [child for name, child in children.items() if f"{path}/{name}" not in student.homes])


def _load_in(course: str, load: Callable[[], Loaded]) -> Loaded:
    loaded = load()
    return replace(loaded, submission=replace(loaded.submission, course=course))
