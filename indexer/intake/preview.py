"""Who and what was found: all that `--dry-run` shows."""

from collections.abc import Iterable, Iterator

from indexer.intake.found import Discovery
from indexer.intake.scan_inputs import ScanInputs, discoveries
from indexer.model import Skipped, Submission
from indexer.phrases import counted

_FILES_NAMED = 4


def preview_scan(inputs: ScanInputs) -> Iterator[str]:
    """What a scan of these inputs would read."""
    return preview(discoveries(inputs.paths, inputs.archives, inputs.options))


def preview(sources: Iterable[Discovery]) -> Iterator[str]:
    """Lines of plain text, read one submission at a time. They hold users' text: escape them for the terminal."""
    submissions = files = not_checked = skipped = 0
    for discovery in sources:
        yield discovery.grouping
        width = min(40, max((len(found.name) for found in discovery.found), default=0))
        collection = None
        for found in discovery.found:
            if found.collection != collection:
                collection = found.collection
                yield from ("", _one_line(f"Collection {collection}"))
            submission = found.load().submission
            yield _one_line(f"  {submission.name:{width}}  {_summary(submission)}")
            yield from _lines("      ", submission.skipped)
            submissions += 1
            files += len(submission.files)
            not_checked += not submission.files
            skipped += len(submission.skipped)
        for title, entries in (("In no submission", discovery.skipped), ("Not reached", discovery.unreachable)):
            if entries:
                yield from ("", title, *_lines("  ", entries))
                skipped += len(entries)
        yield ""
    found_in_all = f"{counted(submissions, 'submission')}, {counted(files, 'file')}"
    yield f"{found_in_all}; {not_checked:,} not checked, {skipped:,} skipped."


def _summary(submission: Submission) -> str:
    paths = [file.path for file in submission.files]
    shown = ", ".join(paths[:_FILES_NAMED] + ["..."] * (len(paths) > _FILES_NAMED))
    people = [f"{owner.name} <{owner.id}>" if _is_lasting(owner.id) else owner.name for owner in submission.owners]
    details = [*(p for p in people if p != submission.name), submission.submitted, submission.commit[:10]]
    summary = f"{counted(len(paths), 'file')}: {shown}" if paths else "NOT CHECKED"
    return f"{summary}  [{'; '.join(filter(None, details))}]" if any(details) else summary


def _is_lasting(person_id: str) -> bool:
    return bool(person_id) and not person_id.startswith("local:")


def _lines(indent: str, entries: Iterable[Skipped]) -> Iterator[str]:
    return (_one_line(f"{indent}skipped {entry.path}: {entry.reason}") for entry in entries)


def _one_line(text: str) -> str:
    return text.replace("\n", "\\n")
