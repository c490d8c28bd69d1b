"""Carries a submission's timeline from night to night, so that rewriting a repository's history erases nothing."""

from dataclasses import replace

from indexer.catalog.stored import Manifest, now
from indexer.intake.found import Loaded
from indexer.model import Commit
from indexer.timeline import Timeline, Version, pack_lines, traced_in, unpack_lines


def carried_on(previous: Manifest | None, loaded: Loaded) -> Timeline:
    old, new = previous.timeline if previous else Timeline(), loaded.timeline
    if not (loaded.submission.commit or new.commits or old.sightings):
        return new
    lines = traced_in(content.text for content in (*loaded.contents, *loaded.other_contents))
    lines.difference_update(*(unpack_lines(seen) for _, seen in old.sightings))
    sightings = (*old.sightings, (now(), pack_lines(lines))) if lines or not old.sightings else old.sightings
    if not (previous and loaded.has_history):
        return replace(new, sightings=sightings)
    if loaded.interrupted and not new.commits:
        return replace(old, sightings=sightings)
    present = {commit.id for commit, _ in new.commits}
    had = {commit.id: unpack_lines(lines) for commit, lines in old.commits}
    gone = [(replace(commit, gone=True), lines) for commit, lines in old.commits if commit.id not in present]
    # A pinned case may ask for lines that no searched version has any more.
    commits = [(commit, pack_lines({*unpack_lines(lines), *had.get(commit.id, ())})) for commit, lines in new.commits]
    lost = [Version(replace(commit, gone=True), files) for commit, files in old.versions if commit.id not in present]
    if any(commit.id not in present and not (commit.gone or commit.branch) for commit, _ in old.commits):
        lost.append(Version(Commit(previous.read.commit, previous.read.submitted, gone=True), previous.read.files))
    return Timeline(_distinct([*new.versions, *lost], loaded), (*gone, *commits), sightings)


def _distinct(versions: list[Version], loaded: Loaded) -> tuple[Version, ...]:
    """A rebase loses commits and no code."""
    known = {file.digest for file in loaded.submission.files}
    kept: dict[str, Version] = {}
    for version in versions:
        if version.commit.id and not known.issuperset(digests := [file.digest for file in version.files]):
            kept.setdefault(version.commit.id, version)
            known.update(digests)
    return tuple(kept.values())
