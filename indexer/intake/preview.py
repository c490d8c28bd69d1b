"""Who and what was found: all that `--dry-run` shows."""

from collections.abc import Iterable, Iterator

from indexer.intake.found import Discovery
from indexer.intake.layouts.identities import is_lasting
from indexer.intake.scan_inputs import ScanInputs, discoveries
from indexer.model import Skipped, Submission
from indexer.phrases import counted, some_of, was_read


def preview_scan(inputs: ScanInputs) -> Iterator[str]:
    """What a scan of these inputs would read."""
    return preview(discoveries(inputs))


def preview(sources: Iterable[Discovery]) -> Iterator[str]:
    """Lines of plain text, read one submission at a time. They hold users' text: escape them for the terminal."""
    submissions = files = not_checked = skipped = 0
    for discovery in sources:
        yield discovery.grouping
        yield from map(_one_line, discovery.notes)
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
            skipped += sum(not was_read(item) for item in submission.skipped)
        for title, items in (("In no submission", discovery.skipped), ("Not reached", discovery.unreachable)):
            if items:
                yield from ("", title, *_lines("  ", items))
                skipped += len(items)
        if discovery.details:
            yield from ("", "About the clones", *(_one_line(f"  {d.path}: {d.reason}") for d in discovery.details))
        yield ""
    found_in_all = f"{counted(submissions, 'submission')}, {counted(files, 'file')}"
    yield f"{found_in_all}; {not_checked:,} not checked, {skipped:,} skipped."


def _summary(submission: Submission) -> str:
    paths = [file.path for file in submission.files]
    people = [f"{owner.name} <{owner.id}>" if is_lasting(owner.id) else owner.name for owner in submission.owners]
    details = [*(p for p in people if p != submission.name), submission.submitted, submission.commit[:10]]
    summary = f"{counted(len(paths), 'file')}: {some_of(paths)}" if paths else "NOT CHECKED"
    return f"{summary}  [{'; '.join(filter(None, details))}]" if any(details) else summary


def _lines(indent: str, items: Iterable[Skipped]) -> Iterator[str]:
    return (
        _one_line(f"{indent}{'read' if was_read(item) else 'skipped'} {item.path}: {item.reason}") for item in items
    )


def _one_line(text: str) -> str:
    return text.replace("\n", "\\n")
