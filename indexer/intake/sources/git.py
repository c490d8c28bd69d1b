"""Reads repositories without trusting them.

Only plumbing commands run, with the repository named outright: they check nothing out, so no hook, filter or
submodule comes into play, and it does not matter who owns the folder.
"""

import os
import signal
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property, partial
from typing import IO

from indexer.intake import limits
from indexer.intake.files.names import composed, is_ever_read
from indexer.intake.sources.spool import Spool
from indexer.intake.sources.tree import LINK, Folder, Listing, Node, PackedFile, Revision, Unavailable, Unreadable

_SETTINGS = ("core.fsmonitor=false", f"core.hooksPath={os.devnull}", "gc.autoDetach=false", "maintenance.auto=false")
_ENVIRONMENT = {
    "GIT_ALLOW_PROTOCOL": "none",
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_NO_REPLACE_OBJECTS": "1",
    "GIT_LITERAL_PATHSPECS": "1",
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_ASKPASS": "",
    "SSH_ASKPASS_REQUIRE": "never",
    "GCM_INTERACTIVE": "never",
    "LC_ALL": "C",
}
# Set when we run inside a hook, and would point git at another repository.
_INHERITED = ("GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_NAMESPACE")
MOST_COMMITS = 100_000


class TimedOut(Unavailable):
    pass


def _cause(errors: str) -> str:
    """Git's own first complaint. An ssh server's banner and ssh's warnings come before it."""
    lines = list(filter(None, map(str.strip, errors.splitlines())))
    for number, line in enumerate(lines):
        if line.startswith(("fatal: ", "error: ")):
            ssh_knows_why = number and "Could not read from remote repository" in line
            return lines[number - 1] if ssh_knows_why else line.partition(": ")[2]
    return lines[-1] if lines else "failed"


class Repository:
    def __init__(self, git_folder: str, keep_alive: object = None) -> None:
        self.git_folder = git_folder
        self._keep_alive = keep_alive

    def run(
        self, *arguments: str, stdin: bytes = b"", stdout: IO[bytes] | None = None, environment: Mapping[str, str] = {}
    ) -> bytes:
        inherited = {name: value for name, value in os.environ.items() if name not in _INHERITED}
        settings = [word for setting in _SETTINGS for word in ("-c", setting)]
        try:
            process = subprocess.Popen(
                ["git", "--no-pager", f"--git-dir={self.git_folder}", *settings, *arguments],
                stdin=subprocess.PIPE,
                stdout=stdout or subprocess.PIPE,
                stderr=subprocess.PIPE,
                env={**inherited, **_ENVIRONMENT, **environment},
                cwd=os.path.dirname(self.git_folder),
                start_new_session=True,  # With no terminal, ssh cannot ask for a password.
            )
        except (OSError, ValueError) as error:
            raise Unavailable(f"git could not be run ({error}); is it installed?") from error
        with process:
            try:
                output, errors = process.communicate(stdin, limits.GIT_SECONDS)
            except subprocess.TimeoutExpired:
                raise TimedOut(f"git did not finish within {limits.GIT_SECONDS:g} seconds") from None
            finally:
                if process.poll() is None:
                    os.killpg(process.pid, signal.SIGKILL) if os.name == "posix" else process.kill()
        if process.returncode:
            raise Unavailable(f"git: {_cause(errors.decode(errors='replace'))}")
        return output or b""

    @cached_property
    def revision(self) -> Revision:
        """HEAD's or, where that names a branch which does not exist, the newest branch's. Empty without commits."""
        for start in ("HEAD", "--branches"):
            if (revision := self.last_change(start)).commit:
                break
        return revision

    def last_change(self, start: str, *paths: str) -> Revision:
        line = self.run("rev-list", "-1", "--first-parent", "--ignore-missing", "--format=%cI", start, "--", *paths)
        words = line.decode(errors="replace").split()
        return Revision(words[1], words[2]) if len(words) == 3 else Revision()

    def revision_if_known(self) -> Revision:
        """A working copy is worth checking even if its history is broken."""
        with suppress(Unreadable):
            return self.revision
        return Revision()

    def last_changes(self, folder: str) -> dict[str, Revision]:
        """For each path below `folder`, relative to it, the commit that last changed it on the main line."""
        if not (head := self.revision_if_known().commit):
            return {}
        listed = self.run("rev-list", f"-{MOST_COMMITS}", "--first-parent", "--parents", "--format=%cI", head, "--")
        lines = listed.decode().splitlines()
        commits = [line.split()[1:3] for line in lines[::2]]
        revisions = {commit[0]: Revision(commit[0], time) for commit, time in zip(commits, lines[1::2], strict=True)}
        changes = self.run(
            *("diff-tree", "--stdin", "-z", "-r", "-t", "--root", "--raw", "--no-renames", "--no-ext-diff"),
            *("--no-textconv", "--", *([folder] if folder else [])),
            stdin="".join(" ".join(commit) + "\n" for commit in commits).encode(),
        )
        found: dict[str, Revision] = {}
        prefix = f"{folder}/" if folder else ""
        revision, fields = Revision(), iter(os.fsdecode(changes).split("\0"))
        for field in fields:
            if not field.startswith(":"):
                revision = revisions.get(field.strip(), revision)
            elif (path := next(fields)).startswith(prefix):
                found.setdefault(composed(path.removeprefix(prefix)), revision)
        return found

    def folder(self, name: str, place: str) -> "CommitFolder":
        return CommitFolder(name, place, self)


class CommitFolder(Folder):
    """The files of a repository's newest commit."""

    __slots__ = ("repository",)

    def __init__(self, name: str, place: str, repository: Repository) -> None:
        super().__init__(name, place)
        self.repository = repository

    def stamp(self) -> str:
        return self.revision().commit or "no commit"

    def is_repository(self) -> bool:
        return True

    def revision(self) -> Revision:
        return self.repository.revision_if_known()

    def everything(self) -> list[Node]:
        if os.path.exists(f"{self.repository.git_folder}/objects/info/alternates"):
            raise Unreadable("the repository borrows objects from another, which is not followed; clone it afresh")
        if not self.repository.revision.commit:
            raise Unreadable("the repository has no commits")
        return Listing(self.name, self.place, self._members()).everything()

    def _members(self) -> Iterator[tuple[str, PackedFile | str]]:
        blobs = Blobs(self.repository)
        listing = self.repository.run("ls-tree", "-r", "-l", "-z", "--full-tree", self.repository.revision.commit)
        if listing.count(b"\0") > limits.SOURCE_MEMBERS:
            raise Unreadable(f"too many files: the limit is {limits.SOURCE_MEMBERS:,}")
        for line in listing.decode(errors="surrogateescape").split("\0")[:-1]:
            details, _, path = line.partition("\t")
            mode, kind, blob, size = details.split()
            if kind != "blob":
                yield path, "a submodule, which is not fetched"
            elif mode == "120000":
                yield path, LINK
            elif not size.isdigit():
                yield path, "missing from the repository"
            elif is_ever_read(path, int(size)):
                blobs.wanted[blob] = int(size)
                yield path, PackedFile(int(size), blob, partial(blobs.open, blob))
            else:
                yield path, PackedFile(int(size), blob)


class Blobs:
    """The first read copies them all, as one git process per file would take longer than checking it."""

    def __init__(self, repository: Repository) -> None:
        self.wanted: dict[str, int] = {}
        self._repository = repository

    def open(self, blob: str) -> IO[bytes]:
        stored = self._copied.get(blob)
        if not stored or not stored.open:
            raise Unavailable("missing from the repository")
        return stored.open()

    @cached_property
    def _copied(self) -> dict[str, PackedFile]:
        import tempfile

        spool, copied = Spool(), {}
        with tempfile.TemporaryFile() as batch:
            self._repository.run("cat-file", "--batch", stdin="\n".join(self.wanted).encode() + b"\n", stdout=batch)
            batch.seek(0)
            while header := batch.readline().split():
                if len(header) == 3:
                    copied[header[0].decode()] = spool.copy(batch, int(header[2]))
                    batch.read(1)
        return copied
