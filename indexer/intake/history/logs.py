"""Finds the repositories that a source's work is in, and reads each one's log once."""

from collections import Counter
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from indexer.intake.found import IntakeOptions
from indexer.intake.sources.commit_log import CommitLog, branches_of
from indexer.intake.sources.disk import DiskFolder, git_folder_of
from indexer.intake.sources.git import CommitFolder, Repository
from indexer.intake.sources.tree import Folder, Node, Unreadable, listed
from indexer.phrases import counted, some_of

_PARALLEL_LOGS = 4
_MOST_WITH_ONE_BRANCH = 2
"""More people with the very same branch got it from the course, or are clones of one repository."""

Logs = dict[Node, CommitLog | str]
"""By folder, its log or why there is none."""


class Checkout(NamedTuple):
    """A folder, and where it is in a repository."""

    folder: Node
    repository: Repository
    inside: str = ""


def clone_at(node: Node, depth: int = 2) -> Checkout | None:
    """The folder if it is a repository, or else the only folder in it."""
    if isinstance(node, CommitFolder):
        return Checkout(node, node.repository)
    if not isinstance(node, DiskFolder):
        return None
    if git_folder := git_folder_of(node.place):
        return Checkout(node, Repository(git_folder))
    folders = [child for child in listed(node) if isinstance(child, Folder)] if depth else []
    return clone_at(folders[0], depth - 1) if len(folders) == 1 else None


def enclosing(root: Node) -> Checkout | None:
    """The repository that a folder is, or is part of."""
    if isinstance(root, CommitFolder):
        return Checkout(root, root.repository)
    if isinstance(root, DiskFolder):
        path = Path(root.place).resolve()
        for folder in (path, *path.parents):
            if git_folder := git_folder_of(str(folder)):
                return Checkout(root, Repository(git_folder), "/".join(path.relative_to(folder).parts))
    return None


def logs_of(checkouts: Iterable[Checkout], with_branches: bool) -> Logs:
    distinct = list({checkout.folder: checkout for checkout in checkouts}.values())

    def branches(checkout: Checkout) -> dict[str, str]:
        with suppress(Unreadable):
            return branches_of(checkout.repository) if with_branches else {}
        return {}

    def log(checkout: Checkout, tips: dict[str, str]) -> CommitLog | str:
        own = {tip: name for tip, name in tips.items() if holders[tip] <= _MOST_WITH_ONE_BRANCH}
        try:
            if not (head := checkout.repository.revision.commit):
                return "the repository has no commits"
            return CommitLog(checkout.repository, checkout.inside, head, own)
        except Unreadable as error:
            return str(error)

    with ThreadPoolExecutor(_PARALLEL_LOGS) as pool:
        all_tips = list(pool.map(branches, distinct))
        holders = Counter(tip for tips in all_tips for tip in tips)
        return dict(zip((each.folder for each in distinct), pool.map(log, distinct, all_tips), strict=True))


def history_notes(logs: Logs, options: IntakeOptions) -> list[str]:
    """What `history` or a deadline could and could not go by."""
    if not (options.history or options.deadlines):
        return []
    lacking = "no history was searched" if options.history else "the deadline picks no commit"
    if not logs:
        return [f"Nothing here is in a git repository, so {lacking}."]
    whole = {folder: log for folder, log in logs.items() if isinstance(log, CommitLog)}
    read = [(folder.name, each.commit) for folder, log in whole.items() for each in log.commits]
    notes = []
    if options.history and read:
        aside = sum(bool(commit.branch) for _, commit in read)
        where = f", {aside:,} of them on other branches" if aside else ""
        notes.append(f"Searched the history: {counted(len(read), 'commit')}{where}.")
    if shallow := sorted({name for name, commit in read if commit.cut_off}):
        notes.append(f"Shallow, so earlier commits are missing: {some_of(shallow)}. Run `git fetch --unshallow` there.")
    if broken := [f"{folder.name} ({why})" for folder, why in logs.items() if isinstance(why, str)]:
        notes.append(f"In {some_of(broken)}, {lacking}.")
    return notes
